-- Format 1 of a game file; docs/game.md describes it. Times are ISO 8601 in China time.
CREATE TABLE game (
    uid TEXT NOT NULL,
    title TEXT NOT NULL,
    keeper TEXT NOT NULL CHECK (keeper IN ('referee', 'player')),
    rules_name TEXT NOT NULL,
    rules_source TEXT NOT NULL,
    suffix TEXT NOT NULL,
    revealed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE nights (round INTEGER PRIMARY KEY, date TEXT NOT NULL);
CREATE TABLE referees (name TEXT PRIMARY KEY);
CREATE TABLE players (alias TEXT PRIMARY KEY, role TEXT);
CREATE TABLE codenames (
    name TEXT PRIMARY KEY,
    holder TEXT REFERENCES players ON UPDATE CASCADE ON DELETE SET NULL
);
CREATE TABLE accounts (
    name TEXT PRIMARY KEY,
    holder TEXT REFERENCES players ON UPDATE CASCADE ON DELETE SET NULL
);
CREATE TABLE exits (
    id INTEGER PRIMARY KEY,
    alias TEXT NOT NULL REFERENCES players ON UPDATE CASCADE,
    round INTEGER NOT NULL,
    cause TEXT CHECK (cause IN ('killed', 'voted', 'penalty'))
);
CREATE TABLE floors (
    id INTEGER PRIMARY KEY,
    alias TEXT NOT NULL REFERENCES players ON UPDATE CASCADE,
    time TEXT,
    edited INTEGER NOT NULL,
    text TEXT NOT NULL,
    edited_into INTEGER REFERENCES floors
);
CREATE TABLE posts (
    number INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    round INTEGER NOT NULL,
    sender TEXT REFERENCES players ON UPDATE CASCADE,
    received TEXT,
    due TEXT,
    from_forum INTEGER NOT NULL,
    make_up INTEGER NOT NULL,
    replaces INTEGER REFERENCES posts,
    floor INTEGER REFERENCES floors,
    exits_seen INTEGER NOT NULL,
    text TEXT NOT NULL,
    parts TEXT NOT NULL,
    writer TEXT REFERENCES players ON UPDATE CASCADE
);
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    post INTEGER NOT NULL REFERENCES posts,
    decision TEXT NOT NULL,
    ruling TEXT
);
CREATE TABLE guesses (
    id INTEGER PRIMARY KEY,
    post INTEGER NOT NULL REFERENCES posts,
    at TEXT NOT NULL
);
CREATE TABLE suspects (
    guess INTEGER NOT NULL REFERENCES guesses,
    rank INTEGER NOT NULL,
    alias TEXT NOT NULL REFERENCES players ON UPDATE CASCADE,
    probability REAL NOT NULL,
    shortlisted INTEGER NOT NULL,
    PRIMARY KEY (guess, rank)
);
