-- +goose Up
CREATE TABLE links (
    id      TEXT PRIMARY KEY,
    title   TEXT NOT NULL,
    created BIGINT NOT NULL,
    bytes   BIGINT NOT NULL,
    link    TEXT NOT NULL
);

CREATE TABLE pools (
    id      TEXT PRIMARY KEY,
    title   TEXT NOT NULL,
    created BIGINT NOT NULL,
    bytes   BIGINT NOT NULL,
    summary TEXT NOT NULL,
    tally   TEXT NOT NULL
);

CREATE TABLE entries (
    id      TEXT PRIMARY KEY,
    pool    TEXT NOT NULL,
    bytes   BIGINT NOT NULL,
    reading TEXT NOT NULL
);

CREATE INDEX entries_by_pool ON entries (pool);

-- Every write locks its one row first, and so writes take turns.
CREATE TABLE totals (bytes BIGINT NOT NULL);

INSERT INTO totals (bytes) VALUES (0);
