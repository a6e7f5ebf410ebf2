-- JSON, or NULL while no admin has changed any.
ALTER TABLE workspaces ADD COLUMN settings TEXT;

-- Set while the item has an agent's write that waits in the inbox. Quotes within a document's texts are escaped, so
-- the patterns match only its own fields.
ALTER TABLE items ADD COLUMN unreviewed BIGINT NOT NULL DEFAULT 0;
UPDATE items SET unreviewed = 1 WHERE EXISTS (
    SELECT 1 FROM revisions
    WHERE revisions.workspace = items.workspace AND revisions.item = items.id AND revisions.number = items.number
    AND (document LIKE '%"updated":{"by":%"origin":"agent"%' OR document LIKE '%"reviewed":false}')
);
-- A deleted item that only agents have written, or that holds a place for a proposal, leaves nothing to review.
UPDATE items SET unreviewed = 0 WHERE unreviewed = 1 AND deleted = 1 AND NOT EXISTS (
    SELECT 1 FROM revisions
    WHERE revisions.workspace = items.workspace AND revisions.item = items.id
    AND (document LIKE '%"updated":{"by":%"origin":"person"%' OR document LIKE '%"updated":{"by":%"origin":"import"%')
);
CREATE INDEX unreviewed_items ON items (workspace, seq) WHERE unreviewed = 1;

-- Notes that hooks have kept from conversations. A declined one stays, so that it is not captured again.
CREATE TABLE captures (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    id TEXT NOT NULL,
    settled BIGINT NOT NULL,
    -- The write that added it.
    opened BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, id)
);
CREATE INDEX captures_by_state ON captures (workspace, settled);

-- What an agent was working on when it last wrote an item, or opened a conflict.
CREATE TABLE tasks (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    entry TEXT NOT NULL,
    summary TEXT NOT NULL,
    PRIMARY KEY (workspace, entry)
);

-- How far each workspace's inbox has been posted to a team's webhook.
CREATE TABLE announcements (
    workspace TEXT PRIMARY KEY REFERENCES workspaces (id),
    seq BIGINT NOT NULL,
    -- Seconds since 1970. Moving this ahead is how a replica takes the next turn.
    not_before BIGINT NOT NULL,
    failures BIGINT NOT NULL
);
