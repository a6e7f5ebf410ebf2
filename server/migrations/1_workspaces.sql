-- Only TEXT and BIGINT, so that the same statements run on SQLite and PostgreSQL. A `document` is JSON, and a
-- `seq` is the number of the write that last touched the row.

CREATE TABLE workspaces (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    epoch TEXT NOT NULL,
    head BIGINT NOT NULL,
    -- The write up to which pins have followed git's renames.
    followed BIGINT NOT NULL,
    git TEXT
);

CREATE TABLE log (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    seq BIGINT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, seq)
);

-- Points at each item's newest revision.
CREATE TABLE items (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    id TEXT NOT NULL,
    number BIGINT NOT NULL,
    deleted BIGINT NOT NULL,
    fingerprint TEXT NOT NULL,
    pins TEXT NOT NULL,
    seq BIGINT NOT NULL,
    PRIMARY KEY (workspace, id)
);
CREATE INDEX items_by_seq ON items (workspace, seq);
CREATE INDEX items_by_fingerprint ON items (workspace, fingerprint);

CREATE TABLE revisions (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    item TEXT NOT NULL,
    number BIGINT NOT NULL,
    version TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, item, number)
);
CREATE UNIQUE INDEX revisions_by_version ON revisions (workspace, item, version);

CREATE TABLE conflicts (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    id TEXT NOT NULL,
    item TEXT NOT NULL,
    -- Of the refused text.
    fingerprint TEXT NOT NULL,
    settled BIGINT NOT NULL,
    -- Sorts by the write that opened or settled it.
    place TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, id)
);
CREATE INDEX conflicts_by_item ON conflicts (workspace, item, fingerprint);
CREATE INDEX conflicts_by_place ON conflicts (workspace, settled, place);

CREATE TABLE purges (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    seq BIGINT NOT NULL,
    item TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, seq)
);

CREATE TABLE units (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    seq BIGINT NOT NULL,
    ordinal BIGINT NOT NULL,
    source TEXT NOT NULL,
    id TEXT,
    -- Set for units that were read from a checkout, which alone can be retracted.
    commit_id TEXT,
    -- Set for git units that rename or delete: when they reached the default branch.
    landed BIGINT,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, seq, ordinal)
);
CREATE UNIQUE INDEX units_by_id ON units (workspace, source, id);

CREATE TABLE paths (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    -- A path can be longer than a PostgreSQL index allows.
    digest TEXT NOT NULL,
    path TEXT NOT NULL,
    PRIMARY KEY (workspace, digest)
);

-- First answers, by Idempotency-Key.
CREATE TABLE replies (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    key TEXT NOT NULL,
    at BIGINT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, key)
);
CREATE INDEX replies_by_age ON replies (workspace, at);
