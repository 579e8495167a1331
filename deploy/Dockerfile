# From the repository's root: docker build --file deploy/Dockerfile --tag veni-webhooks .
FROM maven:3-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --quiet -Dquick -Dmaven.test.skip=true package \
  && mkdir /opt/veni \
  && tar --extract --file target/veni.tar.gz --strip-components 1 --directory /opt/veni

FROM eclipse-temurin:25-jre
RUN useradd --uid 10001 --no-create-home veni \
  && install --directory --owner veni --mode 700 /var/lib/veni
COPY --from=build /opt/veni /opt/veni
ENV PATH=/opt/veni/bin:$PATH VENI_HOST=0.0.0.0 VENI_DATA_DIR=/var/lib/veni
USER 10001
VOLUME /var/lib/veni
EXPOSE 8080
ENTRYPOINT ["veni"]
CMD ["serve"]
