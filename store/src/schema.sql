CREATE TABLE log (
    seq     INTEGER PRIMARY KEY, -- of the row's first event
    txn     INTEGER NOT NULL,    -- seq of the transaction's first event
    stream  TEXT NOT NULL,
    version INTEGER NOT NULL,    -- place of the row's first event in its stream
    count   INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    kind    TEXT,
    events  BLOB NOT NULL,
    prev    BLOB NOT NULL,
    hash    BLOB NOT NULL,
    summary TEXT NOT NULL        -- for people; not hashed
) STRICT;

CREATE INDEX log_by_stream ON log (stream);
CREATE INDEX log_by_kind ON log (kind) WHERE kind IS NOT NULL;

CREATE TRIGGER log_keeps_rows BEFORE DELETE ON log
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;

CREATE TRIGGER log_keeps_values BEFORE UPDATE ON log
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;

-- REPLACE fires neither of the above.
CREATE TRIGGER log_grows_at_its_end BEFORE INSERT ON log
WHEN NEW.seq <= (SELECT max(seq) FROM log)
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;

CREATE TABLE tallies (
    key    TEXT NOT NULL,        -- 'stream' or 'kind'
    name   TEXT NOT NULL,
    rows   INTEGER NOT NULL,
    newest INTEGER NOT NULL,     -- seq of the last of them
    PRIMARY KEY (key, name)
) STRICT, WITHOUT ROWID;
