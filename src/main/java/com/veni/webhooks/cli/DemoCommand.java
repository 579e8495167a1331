package com.veni.webhooks.cli;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.veni.webhooks.cli.client.ApiClient;
import com.veni.webhooks.cli.receiver.LocalReceiver;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Run the service on a scratch folder, and watch signed deliveries arrive.")
final class DemoCommand implements Callable<Integer> {
    private static final String CURL = """
              curl %s/api/v1/events -H 'Authorization: Bearer %s' -H 'Content-Type: application/json' \
            -d '{"event":"order.created","restaurant_id":42,"data":{"total":120}}'
            """;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = SettingValues.Port.class,
            description = "Default: 8080. If it is taken, a free one is used.")
    private int port = 8080;

    @Override
    public Integer call() throws IOException, InterruptedException {
        // The service's own lines would bury the story.
        LogLevel.choose("ERROR");
        PrintWriter out = spec.commandLine().getOut();
        Path folder = Files.createTempDirectory("veni-demo");
        Node node = start(folder);
        String url = "http://127.0.0.1:" + node.port();
        out.println("The service is at " + url + ", on the scratch folder " + folder);
        out.println("For the demo, it may send to localhost without TLS, and its first retry comes after 2 s.\n");

        DemoTour tour = new DemoTour(new ApiClient(url, node.adminToken()), out);
        // It lasts as long as the process, so that the service's last attempts get their answers.
        LocalReceiver receiver = new LocalReceiver(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), tour);
        tour.run(receiver.url());

        out.println("\nKöşe Lokantası's portal: " + tour.portalLink(DemoTour.RESTAURANT));
        out.println("Sahil Pide's portal:     " + tour.portalLink(DemoTour.TROUBLED));
        out.println("The operator's console:  " + url + "/console, with the token " + node.adminToken());
        out.println("Each portal link works once, within 15 minutes. The console makes more.");
        out.println("\nPublish an event of your own:\n" + CURL.formatted(url, node.adminToken()));
        out.println("Or look around with the command line:");
        out.println("  export VENI_URL=" + url + " VENI_TOKEN=" + node.adminToken());
        out.println("  " + System.getProperty("veni.launcher", "veni") + " deliveries list\n");
        out.println("Ctrl-C stops the demo and removes the folder.");
        Thread.currentThread().join();
        return ExitCode.OK;
    }

    /** However the process ends, also while starting, the node is closed first and then the folder goes. */
    private Node start(Path folder) throws IOException {
        CompletableFuture<Optional<Node>> started = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            started.join().ifPresent(Node::close);
            try {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
        try {
            Settings settings = Settings.parse(
                    "--data-dir=" + folder,
                    "--port=" + (isFree(port) ? port : 0),
                    "--allow-http",
                    "--egress-allow=127.0.0.0/8,::1/128",
                    "--retry-fast=2s,30s,2m,10m,30m");
            Node node = Node.start(settings, Clock.systemUTC(), new SplittableRandom());
            started.complete(Optional.of(node));
            return node;
        } finally {
            started.complete(Optional.empty());
        }
    }

    private static boolean isFree(int port) throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (BindException e) {
            return false;
        }
    }
}
