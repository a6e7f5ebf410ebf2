-- What hooks and MCP have reported, for 30 days. None of the tables of usage is in the log.
CREATE TABLE usage_events (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    id TEXT NOT NULL,
    -- Seconds since 1970.
    at BIGINT NOT NULL,
    task TEXT NOT NULL,
    ends_task BIGINT NOT NULL,
    -- The stamp of whoever sent it, as JSON.
    sender TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, id)
);
CREATE INDEX usage_events_by_task ON usage_events (workspace, task);
CREATE INDEX usage_events_by_time ON usage_events (workspace, ends_task, at);

CREATE TABLE usage_items (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    item TEXT NOT NULL,
    -- Counts the workspace's batches of events, so that a reader can load only what has changed.
    batch BIGINT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, item)
);
CREATE INDEX usage_items_by_batch ON usage_items (workspace, batch);

CREATE TABLE usage_days (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    -- Days since 1970, in UTC.
    day BIGINT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, day)
);

-- Someone's word that an item is wrong or outdated.
CREATE TABLE flags (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    id TEXT NOT NULL,
    item TEXT NOT NULL,
    settled BIGINT NOT NULL,
    -- The write that added it.
    seq BIGINT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, id)
);
CREATE INDEX flags_by_item ON flags (workspace, item);
