-- Receivers choose the text of their answers, and an attempt that cannot be stored would never end.
-- SQL_ASCII converts nothing, and so holds any text too.
do $$ begin
    if getdatabaseencoding() not in ('UTF8', 'SQL_ASCII') then
        raise 'its encoding is %. Create it with the encoding UTF8.', getdatabaseencoding();
    end if;
end $$;

-- A delivery that is sent at once enters it only with its outcome. Filters read the last two columns, not the rows.
create index deliveries_history on deliveries (subscription, created_at, seq, event, status) where status <> 'delivering';

-- Each commit takes one value, and numbers its events and deliveries from there.
create sequence number_blocks increment by 1048576 start with 1048576;

-- Every delivery leaves a dead row behind, so vacuum follows the traffic and not the size of the history.
alter table deliveries set (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 50000);
-- At its default pace, vacuum frees space more slowly than a busy node fills it.
alter table deliveries set (autovacuum_vacuum_cost_limit = 2000);
alter table events set (autovacuum_vacuum_cost_limit = 2000);
alter table attempts set (autovacuum_vacuum_cost_limit = 2000);
alter table health set (fillfactor = 50);
-- The outbox's places are mostly random bytes, so trying to compress them only holds up the commit.
alter table bookmarks alter place set storage external;

-- A node's id is new at each start, and is the fencing token of its claims.
create table nodes (
    id bigint primary key,
    name text not null,
    started_at bigint not null,
    lease_until timestamptz not null,
    leaving boolean not null
);

create table partitions (
    number integer primary key,
    node bigint references nodes on delete set null
);
insert into partitions (number) select generate_series(0, 63);
