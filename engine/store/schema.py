"""The store's format. Its version is the number of migrations applied; append one to change it."""

MIGRATIONS = [
    """
    CREATE TABLE format (version INTEGER NOT NULL);
    INSERT INTO format VALUES (0);

    -- Trusted facts, as numbers: millions of them load straight into arrays.
    CREATE TABLE entities (id INTEGER NOT NULL, name TEXT NOT NULL);
    CREATE TABLE relations (id INTEGER NOT NULL, name TEXT NOT NULL);
    CREATE TABLE imports (id INTEGER NOT NULL, source TEXT NOT NULL, time TIMESTAMP NOT NULL);
    CREATE TABLE facts (
        head INTEGER NOT NULL, relation INTEGER NOT NULL, tail INTEGER NOT NULL, import INTEGER NOT NULL
    );

    -- What users taught or disputed, facts and wordings alike. item, teachers and votes are JSON.
    CREATE TABLE claims (
        id BIGINT PRIMARY KEY, item TEXT NOT NULL, status TEXT NOT NULL, teachers TEXT NOT NULL,
        source TEXT NOT NULL, time TIMESTAMP NOT NULL, votes TEXT NOT NULL
    );

    CREATE SEQUENCE feedback_ids;
    CREATE TABLE feedback (
        id BIGINT PRIMARY KEY DEFAULT nextval('feedback_ids'), person TEXT NOT NULL, language TEXT NOT NULL,
        context TEXT NOT NULL, reply TEXT NOT NULL, rating INTEGER, better TEXT,
        approved BOOLEAN NOT NULL, time TIMESTAMP NOT NULL
    );
    CREATE TABLE notes (person TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (person, name));
    """,
    """
    CREATE TABLE guests (token TEXT NOT NULL, seen TIMESTAMP NOT NULL);
    CREATE TABLE last_snapshot (name TEXT NOT NULL, fingerprint TEXT NOT NULL);
    INSERT INTO last_snapshot VALUES ('', '');
    """,
]
