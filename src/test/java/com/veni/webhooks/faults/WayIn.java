package com.veni.webhooks.faults;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Installation;
import java.util.List;
import java.util.UUID;

/** How a round publishes its events. The round closes it. */
interface WayIn extends AutoCloseable {
    /** Gives the nodes the settings that they need, before the first one starts. */
    default void configure(Installation installation) {}

    /** One for each publishing thread. Any of the nodes may be down or frozen at any time. */
    Publisher publisher(int number, List<Api> nodes);

    /** Faults of this way in, to be dealt among the others. */
    default List<Fault> faults() {
        return List.of();
    }

    @Override
    default void close() {}

    interface Publisher {
        /**
         * Returns once the events are accepted, in this order. If it throws, it is called again with the same events.
         *
         * @return each event's delivery ids, or an empty list from a way in that is not told them
         */
        List<List<UUID>> publish(List<Event> events) throws Exception;
    }
}
