# From the project's root: docker build -f deploy/Dockerfile -t sluice .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --quiet -DskipTests -pl pipeline-app -am package \
    && mkdir /opt/sluice \
    && tar -xzf pipeline-app/target/sluice-*.tar.gz -C /opt/sluice --strip-components=1

FROM eclipse-temurin:17-jre
RUN useradd --system --uid 10001 --user-group --home-dir /var/lib/sluice sluice \
    && install -d -o sluice -g sluice /var/lib/sluice /run/sluice
COPY --from=build /opt/sluice /opt/sluice
COPY deploy/healthcheck /opt/sluice/bin/healthcheck

# Half of the memory is left to the state stores, which live outside the heap.
ENV PATH=/opt/sluice/bin:$PATH \
    JAVA_OPTS="-XX:MaxRAMPercentage=50" \
    SLUICE_DATA_DIR=/var/lib/sluice/data \
    SLUICE_HTTP_HOST=0.0.0.0
USER 10001
WORKDIR /var/lib/sluice
VOLUME /var/lib/sluice
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["healthcheck"]
ENTRYPOINT ["sluice"]
CMD ["run"]
