-- The latest verdict on each suggestion of the audit.
CREATE TABLE rulings (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    suggestion TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (workspace, suggestion)
);
