-- A local workspace leaves these empty. Times are seconds since 1970, and a `digest` is that of a secret.

CREATE TABLE accounts (
    id TEXT PRIMARY KEY,
    -- The name, without differences of case.
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    administrator BIGINT NOT NULL,
    disabled BIGINT NOT NULL,
    -- An Argon2 hash, with its salt and costs.
    password TEXT,
    -- OpenID Connect's issuer and subject.
    identity TEXT UNIQUE
);

CREATE TABLE members (
    workspace TEXT NOT NULL REFERENCES workspaces (id),
    account TEXT NOT NULL REFERENCES accounts (id),
    role TEXT NOT NULL,
    PRIMARY KEY (workspace, account)
);

-- Sessions and tokens.
CREATE TABLE credentials (
    digest TEXT PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    account TEXT NOT NULL REFERENCES accounts (id),
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    workspace TEXT REFERENCES workspaces (id),
    created BIGINT NOT NULL,
    expires BIGINT,
    used BIGINT
);
CREATE INDEX credentials_by_account ON credentials (account);

-- One-time links.
CREATE TABLE links (
    digest TEXT PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    purpose TEXT NOT NULL,
    issuer TEXT REFERENCES accounts (id),
    account TEXT REFERENCES accounts (id),
    workspace TEXT REFERENCES workspaces (id),
    role TEXT,
    expires BIGINT NOT NULL
);

-- Tries at a password, counted here so that all replicas share one limit.
CREATE TABLE attempts (
    key TEXT PRIMARY KEY,
    since BIGINT NOT NULL,
    tries BIGINT NOT NULL
);

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
