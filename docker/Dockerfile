# From the repository's root: docker build --file docker/Dockerfile --tag lexnet .
FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/lexnet
RUN /opt/lexnet/bin/pip install --no-cache-dir /source

FROM python:3.13-slim
RUN useradd --uid 1000 --user-group --create-home --home-dir /data lexnet
COPY --from=build /opt/lexnet /opt/lexnet
# The network (./lexnet-data) and the caches (~/.cache) both land in the volume.
ENV PATH=/opt/lexnet/bin:$PATH HOME=/data
USER 1000:1000
WORKDIR /data
VOLUME /data
ENTRYPOINT ["lexnet"]
CMD ["--help"]
