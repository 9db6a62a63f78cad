"""Makes and configures the home folder of a local Neo4j."""

import hashlib
import secrets
import subprocess
from pathlib import Path

from lexnet.errors import StoreError
from lexnet.files import remove, staged
from lexnet.graph.neo4j import java
from lexnet.graph.neo4j.address import LOOPBACK
from lexnet.graph.neo4j.import_files import write_import_files
from lexnet.graph.snapshot import Snapshot
from lexnet.progress import progress

USERNAME = "neo4j"

_IMPORT = ("database", "import", "full", "neo4j", "--id-type=actual")
_IMPORTER_OPTIONS = (
    "-Xmn128m",  # It needs little heap, and memory that is reused is quicker than new memory.
    # Optimize only code that is 20 times as hot as Java asks, which halves the compiler's work.
    "-XX:Tier4InvocationThreshold=100000",
    "-XX:Tier4MinInvocationThreshold=12000",
    "-XX:Tier4CompileThreshold=300000",
    "-XX:Tier4BackEdgeThreshold=800000",
)
# The importer reads and writes in order, so it gains nothing from a larger cache.
_IMPORTER_SETTINGS = "server.memory.pagecache.size=400m\n"
_HASH_ROUNDS = 1024


def create_home(home: Path, snapshot: Snapshot) -> None:
    """Make a new home with a password, and fill it with the offline importer.

    The importer replaces a whole database, so it never runs on a home that exists.
    """
    for unfinished in home.parent.glob(f"{home.name}.*.part"):
        remove(unfinished)
    command = java.java_command()
    with progress("Importing the network into Neo4j"), staged(home) as draft:
        draft.mkdir(mode=0o700)
        for name in ("conf", "data/dbms", "import", "logs", "staging"):
            (draft / name).mkdir(parents=True)
        (draft / "conf" / "neo4j.conf").write_text(_IMPORTER_SETTINGS, encoding="utf-8")
        _set_password(draft)
        files = write_import_files(snapshot, draft / "staging")
        finished = subprocess.run(
            [*command, *_IMPORTER_OPTIONS, java.ADMIN, *_IMPORT, *files],
            cwd=draft / "staging",
            env=java.environment(draft),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        if finished.returncode:
            output = (finished.stderr or finished.stdout).decode(errors="replace").strip()
            raise StoreError(f"Neo4j's importer failed: {output[:600]}")
        remove(draft / "staging")


def _set_password(home: Path) -> None:
    """Choose one, and store its hash as `neo4j-admin dbms set-initial-password` does.

    That command would take a start of Java. Neo4j's version is pinned, and with it this format.
    """
    password, salt = secrets.token_hex(16), secrets.token_bytes(32)
    (home / "password").touch(mode=0o600)
    (home / "password").write_text(password, encoding="utf-8")
    digest = salt + password.encode()
    for _ in range(_HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    account = f"{USERNAME}:SHA-256,{digest.hex()},{salt.hex()},{_HASH_ROUNDS}:\n"
    (home / "data" / "dbms" / "auth.ini").write_bytes(account.encode())


def configure(home: Path, bolt_port: int, http_port: int) -> None:
    """Write `neo4j.conf`. The user's own settings, in `custom.conf`, take precedence."""
    bolt, http = f"{LOOPBACK}:{bolt_port}", f"{LOOPBACK}:{http_port}"
    # Without this policy, Browser calls outside hosts even when telemetry is off.
    policy = (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        f"font-src 'self' data:; connect-src 'self' ws://{bolt} ws://localhost:{bolt_port}; "
        "frame-ancestors 'none'"
    )
    settings = {
        "server.default_listen_address": LOOPBACK,
        "server.bolt.enabled": "true",
        "server.bolt.listen_address": bolt,
        "server.bolt.advertised_address": bolt,
        "server.http.enabled": "true",
        "server.http.listen_address": http,
        "server.http.advertised_address": http,
        "server.https.enabled": "false",
        "dbms.security.auth_enabled": "true",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "dbms.security.http_static_content_security_policy_header": policy,
        "server.directories.import": "import",
        "server.memory.pagecache.size": "1500m",
        # Blocks this large can have huge pages, with which scattered records are read faster.
        "internal.dbms.page_cache_allocator_block_size": "33554432",
        # Else a stop idles for ten seconds after the last connection has closed.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
    }
    custom = home / "conf" / "custom.conf"
    for line in custom.read_text("utf-8-sig").splitlines() if custom.exists() else ():
        name, equals, value = line.partition("=")
        if equals and not name.lstrip().startswith("#"):
            settings[name.strip()] = value.strip()
    lines = [f"{name}={value}\n" for name, value in settings.items()]
    header = "# lexnet rewrites this file at each start. Put your own settings in custom.conf.\n"
    (home / "conf" / "neo4j.conf").write_text(header + "".join(lines), encoding="utf-8")
