-- The embedding model that the workspace's vectors came from, if any.
ALTER TABLE workspaces ADD COLUMN model TEXT;

-- An item keeps only its newest revision's vector for each model.
CREATE TABLE vectors (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    item TEXT NOT NULL,
    model TEXT NOT NULL,
    version TEXT NOT NULL,
    -- Hexadecimal: a signed byte for each dimension.
    vector TEXT NOT NULL,
    seq BIGINT NOT NULL,
    PRIMARY KEY (workspace, item, model)
);
CREATE INDEX vectors_by_seq ON vectors (workspace, seq);
