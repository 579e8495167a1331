-- An index led by subscription would dirty a page per subscription in every commit. Led by a bucket of 4,096
-- numbers, a commit writes to a few pages, and a read probes one bucket after another.
create index deliveries_history on deliveries (seq >> 12, subscription, created_at);
