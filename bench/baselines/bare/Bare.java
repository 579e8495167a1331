import io.vertx.core.Vertx;

/** The least that a Vert.x server can be: the yardstick for the time to start. */
public final class Bare {
    private Bare() {}

    public static void main(String[] args) {
        Vertx.vertx()
                .createHttpServer()
                .requestHandler(request -> request.response().end())
                .listen(Integer.parseInt(System.getenv("VENI_PORT")), "127.0.0.1");
    }
}
