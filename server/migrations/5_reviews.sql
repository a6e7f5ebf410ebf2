-- What reviews found. The summary is what lists show.
CREATE TABLE reviews (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    id TEXT NOT NULL,
    seq BIGINT NOT NULL,
    summary TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, id),
    UNIQUE (workspace, seq)
);
