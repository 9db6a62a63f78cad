"""Which folder and which store a command works on, and the steps that keep the two in step."""

from lexnet.workspace.workspace import Workspace

__all__ = ["Workspace"]
