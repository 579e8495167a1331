-- Times are Unix milliseconds and ids are the 16 bytes of a UUID, on both databases.

create table installation (
    -- Counts changes to the four directory tables. Its row lock puts those changes in one order.
    directory_version bigint not null,
    -- A known text under the encryption key, by which a wrong key is noticed at the start.
    key_check ${bytes},
    -- Encrypted. The generated token that the nodes on PostgreSQL share.
    operator_token ${bytes}
);

-- Updating a row here takes a turn at that chore.
create table chores (
    name text primary key,
    ran_at bigint not null,
    -- Filled and emptied after an outage, to learn whether an event would fit.
    padding ${bytes}
);

-- The directory: every node keeps these four tables in memory, and reads the rows with a newer version than it has.
-- Rows are marked as deleted and stay, so that the other nodes hear of it and the history keeps its names.

create table owners (
    seq ${key},
    version bigint not null,
    kind text not null,
    id text not null,
    name text not null,
    suspended boolean not null,
    deleted boolean not null,
    created_at bigint not null
);
create index owners_by_version on owners (version);
create unique index owners_by_id on owners (kind, id) where not deleted;

create table api_keys (
    seq ${key},
    version bigint not null,
    id ${bytes} not null,
    owner bigint not null references owners,
    hash text not null,
    revoked boolean not null,
    created_at bigint not null
);
create index api_keys_by_version on api_keys (version);

create table event_types (
    name text primary key,
    seq bigint not null,
    version bigint not null,
    description text not null,
    audience text not null,
    json_schema text,
    example text,
    deleted boolean not null
);

create table subscriptions (
    seq ${key},
    version bigint not null,
    id ${bytes} not null,
    owner bigint not null references owners,
    created_at bigint not null,
    settings text not null,
    secrets ${bytes} not null,
    credentials ${bytes},
    disabled_reason text,
    disabled_at bigint,
    failing_since bigint,
    deleted boolean not null
);
create index subscriptions_by_version on subscriptions (version);

-- Apart from subscriptions, because it changes with the traffic.
create table health (
    subscription ${key} references subscriptions,
    failures integer not null default 0,
    failing_since bigint,
    last_ok boolean,
    last_at bigint,
    probes integer not null default 0,
    probed_at bigint
);

create table audit (
    seq ${serial},
    at bigint not null,
    actor text not null,
    owner bigint references owners,
    action text not null,
    subject text not null,
    detail text not null
);
create index audit_by_owner on audit (owner, seq);

-- An event's deliveries take the numbers right after its own, seq + 1 to seq + fanout, so no index leads to them.
create table events (
    seq ${key},
    id ${bytes} not null,
    name text not null,
    created_at bigint not null,
    fanout integer not null,
    restaurant_id text,
    partner_id text,
    external_ref text,
    ordering_key text,
    traceparent text,
    data ${bytes} not null
);
create index events_by_name on events (name, created_at, seq);
create index events_by_ref on events (external_ref, created_at, seq) where external_ref is not null;
create index events_unrouted on events (created_at) where fanout = 0;

create table deliveries (
    seq ${key},
    id ${bytes} not null,
    event_seq bigint not null,
    subscription bigint not null,
    event text not null,
    created_at bigint not null,
    bytes integer not null,
    -- Set only if the subscription was ordered when the event was published.
    ordering_key text,
    status text not null,
    changed_at bigint not null,
    -- Set while it waits. 0: replayed, so it yields to live work. 2^63 - 2: behind an earlier one of its key.
    due_at bigint,
    -- The node that holds the claim, while it is delivering.
    node bigint,
    fence integer not null default 0,
    attempt_count integer not null default 0,
    step integer not null default 0,
    exposure integer not null default 0,
    exhausted_reason text
);
create index deliveries_by_status on deliveries (status, created_at, seq, event);
-- A delivery that is sent at once and succeeds enters none of the next four.
create index deliveries_waiting on deliveries (subscription, due_at, seq) where due_at is not null;
-- Its last four columns let dead letters be counted and filtered without reading their rows.
create index deliveries_troubled
    on deliveries (subscription, status, created_at, seq, event, exposure, exhausted_reason, changed_at)
    where status in ('pending', 'failed', 'exhausted');
create index deliveries_keyed_waiting on deliveries (subscription, ordering_key, seq)
    where ordering_key is not null and due_at is not null;
create index deliveries_keyed_in_flight on deliveries (subscription, ordering_key)
    where ordering_key is not null and node is not null;

create table attempts (
    delivery bigint not null,
    number integer not null,
    at bigint not null,
    duration_ms integer not null,
    status_code integer,
    error text,
    detail text,
    excerpt text,
    may_have_left boolean not null,
    url text,
    signature text,
    primary key (delivery, number)
) ${clustered};

create table once_keys (
    name text primary key,
    fingerprint ${bytes} not null,
    receipt text not null,
    expires_at bigint not null
);
create index once_keys_by_expiry on once_keys (expires_at);

-- How far the outbox and each Kafka partition have been read. They never expire, however long a source is left.
create table bookmarks (
    name text primary key,
    stamp bigint not null,
    place ${bytes} not null
);

create table rejected_messages (
    seq ${serial},
    id ${bytes} not null unique,
    rejected_at bigint not null,
    source text not null,
    origin text not null,
    ordering_key text,
    status integer not null,
    field text,
    detail text not null,
    bytes integer not null,
    body ${bytes} not null
);
create index rejected_messages_by_time on rejected_messages (rejected_at);

-- A replay goes on in batches, from (at_time, at_seq), until it has passed to_time.
create table replays (
    seq ${key},
    subscription bigint not null references subscriptions,
    started_at bigint not null,
    at_time bigint not null,
    at_seq bigint not null,
    to_time bigint not null,
    event text,
    exhausted_since bigint not null,
    skip_exposed boolean not null,
    total bigint not null,
    done bigint not null,
    finished boolean not null
);
create index replays_by_subscription on replays (subscription, seq);
create index replays_open on replays (seq) where not finished;

-- Portal links, and sign-ins to the portal and the console.
create table sign_ins (
    hash text primary key,
    kind text not null,
    owner bigint references owners,
    issuer text not null,
    expires_at bigint not null
);
create index sign_ins_by_expiry on sign_ins (expires_at);

-- The charts' counts. Every node adds its own, and time leads the keys, so writing and pruning touch few pages.
create table subscription_hours (
    at bigint not null,
    subscription bigint not null,
    delivered bigint not null,
    failed bigint not null,
    primary key (at, subscription)
) ${clustered};

create table service_minutes (
    at bigint not null,
    measure integer not null,
    amount bigint not null,
    primary key (at, measure)
) ${clustered};

insert into installation (directory_version) values (100);
insert into chores (name, ran_at) values ('prune', 0), ('probe', 0);
insert into owners values (1, 1, 'platform', 'platform', 'Platform', false, false, 0);

insert into event_types (name, seq, version, description, audience, example, deleted) values
    ('order.created', 1, 1, 'A customer placed an order.', 'restaurant,platform',
     '{"order_id":"A-1042","total":412.50,"currency":"TRY","items":[{"name":"Mercimek çorbası","quantity":2}]}', false),
    ('order.accepted', 2, 1, 'The restaurant accepted an order.', 'restaurant,platform',
     '{"order_id":"A-1042","ready_in_minutes":20}', false),
    ('order.ready', 3, 1, 'An order is ready to be picked up.', 'restaurant,platform',
     '{"order_id":"A-1042"}', false),
    ('order.completed', 4, 1, 'The customer has the order.', 'restaurant,platform',
     '{"order_id":"A-1042","total":412.50,"currency":"TRY"}', false),
    ('order.cancelled', 5, 1, 'An order was cancelled.', 'restaurant,platform',
     '{"order_id":"A-1042","reason":"customer_request"}', false),
    ('delivery.created', 6, 1, 'A courier was requested for a partner.', 'partner',
     '{"id":"D-77","status":"created","district":"Kadıköy"}', false),
    ('delivery.assigned', 7, 1, 'A courier took the job.', 'partner',
     '{"id":"D-77","status":"assigned","courier_id":"C-12"}', false),
    ('delivery.picked_up', 8, 1, 'The courier picked the package up.', 'partner',
     '{"id":"D-77","status":"picked_up"}', false),
    ('delivery.completed', 9, 1, 'The courier handed the package over.', 'partner',
     '{"id":"D-77","status":"completed"}', false),
    ('delivery.cancelled', 10, 1, 'A courier job was cancelled.', 'partner',
     '{"id":"D-77","status":"cancelled","reason":"address_not_found"}', false),
    ('webhook.subscription_disabled', 11, 1, 'A subscription was disabled after too many failed attempts in a row.', 'platform',
     '{"subscription_id":"019b7f3a-52c0-7d11-8a40-6f1c2b9e0d37","owner_type":"restaurant","owner_id":"42"}', false),
    ('webhook.subscription_recovered', 12, 1, 'A disabled subscription answered a ping and was enabled again.', 'platform',
     '{"subscription_id":"019b7f3a-52c0-7d11-8a40-6f1c2b9e0d37","owner_type":"restaurant","owner_id":"42"}', false),
    ('webhook.delivery_exhausted', 13, 1, 'A delivery went to the dead-letter list.', 'platform',
     '{"subscription_id":"019b7f3a-52c0-7d11-8a40-6f1c2b9e0d37","owner_type":"restaurant","owner_id":"42","delivery_id":"019b7f3b-0a14-7c52-9e07-31d8a5c4f260","event":"order.created","exhausted_reason":"attempts_used"}', false);
