CREATE TABLE snapshots (
    stream   TEXT NOT NULL,
    layout   TEXT NOT NULL,
    seq      INTEGER NOT NULL,   -- of the last row that the state includes
    checksum BLOB NOT NULL,
    state    BLOB NOT NULL,
    PRIMARY KEY (stream, layout)
) STRICT;
