-- One row a run. `result` is a fold of the run's events, kept so that lists need not read them.
CREATE TABLE runs (
    number      INTEGER PRIMARY KEY,
    id          TEXT NOT NULL UNIQUE,
    running     INTEGER NOT NULL,
    result      TEXT NOT NULL,
    starred     INTEGER NOT NULL DEFAULT 0,
    deleted_at  INTEGER,
    -- The last event that the index knows of, and whether it is the last there will be.
    indexed_seq INTEGER NOT NULL DEFAULT 0,
    indexed     INTEGER NOT NULL DEFAULT 0,
    -- The start time, made unique. It orders the list, so dates and pages are both ranges of it.
    -- A run that is deleted or not yet indexed has none.
    position    INTEGER
) STRICT;

CREATE INDEX running_runs ON runs (id) WHERE running;
CREATE INDEX unindexed_runs ON runs (number) WHERE NOT indexed;
CREATE INDEX deleted_runs ON runs (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE UNIQUE INDEX listed_runs ON runs (position, starred) WHERE position IS NOT NULL;

-- The log: appended, and edited only to take a password out.
CREATE TABLE events (
    run   TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    seq   INTEGER NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (run, seq)
) STRICT;

CREATE TABLE run_blobs (
    run  INTEGER NOT NULL REFERENCES runs (number) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    PRIMARY KEY (run, hash)
) STRICT, WITHOUT ROWID;

CREATE INDEX blob_users ON run_blobs (hash);

CREATE TABLE run_addresses (
    run     INTEGER NOT NULL REFERENCES runs (number) ON DELETE CASCADE,
    address TEXT NOT NULL,
    PRIMARY KEY (run, address)
) STRICT, WITHOUT ROWID;

-- The rowid is the run's position. Without an index for its length, a prefix is looked up in
-- every run before the first is given.
CREATE VIRTUAL TABLE run_words USING fts5 (
    words,
    tokenize = "unicode61 remove_diacritics 2 tokenchars '_'",
    prefix = '1 2 3 4 5 6 7 8 9 10',
    columnsize = 0
);

-- The sites and the model of each listed run.
CREATE TABLE run_facets (
    run   INTEGER NOT NULL REFERENCES runs (number) ON DELETE CASCADE,
    kind  TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run, kind, value)
) STRICT, WITHOUT ROWID;

CREATE INDEX facet_users ON run_facets (kind, value);

-- Each of them once.
CREATE TABLE facets (
    kind       TEXT NOT NULL,
    value      TEXT NOT NULL,
    newest_run INTEGER NOT NULL,
    PRIMARY KEY (kind, value)
) STRICT, WITHOUT ROWID;

CREATE INDEX recent_facets ON facets (kind, newest_run);

CREATE TRIGGER facet_used AFTER INSERT ON run_facets BEGIN
    INSERT INTO facets VALUES (new.kind, new.value, new.run)
    ON CONFLICT DO UPDATE SET newest_run = max(newest_run, new.run);
END;

CREATE TRIGGER facet_unused AFTER DELETE ON run_facets BEGIN
    DELETE FROM facets WHERE kind = old.kind AND value = old.value
    AND NOT EXISTS (SELECT 1 FROM run_facets WHERE kind = old.kind AND value = old.value);
END;

-- Clean-up that is owed, so that the next process finishes what one left undone.
CREATE TABLE chores (
    name   TEXT PRIMARY KEY,
    due_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
