package com.veni.webhooks.faults;

import com.veni.webhooks.faults.Endpoint.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** An owner in a round. Each of its events goes to each of its endpoints. */
record Restaurant(String id, List<Endpoint> endpoints) {
    /** Each has an endpoint at which events must arrive, so a round can tell when the last event has come in. */
    static final List<Restaurant> ALL = all();

    static final List<Endpoint> ENDPOINTS =
            ALL.stream().flatMap(restaurant -> restaurant.endpoints().stream()).toList();

    /** The last, whose receiver is dead, is seldom chosen: its lane stays narrow, and would take long to drain. */
    static Restaurant any(Random random) {
        return ALL.get(random.nextInt(500) == 0 ? ALL.size() - 1 : random.nextInt(ALL.size() - 1));
    }

    private static List<Restaurant> all() {
        var all = new ArrayList<Restaurant>();
        add(all, 14, Kind.PLAIN);
        add(all, 4, Kind.SLOW);
        add(all, 4, Kind.ORDERED);
        add(all, 3, Kind.ORDERED_FLAKY);
        add(all, 2, Kind.ORDERED_SWITCHED);
        add(all, 1, Kind.FLAKY, Kind.FLAKY);
        add(all, 3, Kind.AT_MOST_ONCE, Kind.PLAIN);
        add(all, 1, Kind.DEAD, Kind.PLAIN);
        return List.copyOf(all);
    }

    private static void add(List<Restaurant> all, int count, Kind... kinds) {
        for (int i = 0; i < count; i++) {
            int first = all.stream().mapToInt(other -> other.endpoints().size()).sum();
            var endpoints = new ArrayList<Endpoint>();
            for (Kind kind : kinds) {
                endpoints.add(new Endpoint(first + endpoints.size(), kind));
            }
            all.add(new Restaurant("r" + all.size(), List.copyOf(endpoints)));
        }
    }
}
