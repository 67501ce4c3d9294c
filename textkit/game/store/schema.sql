-- Format 2 of a game file; docs/game-format.md describes it. Times are ISO 8601 in China time.
CREATE TABLE game (
    uid TEXT NOT NULL,
    title TEXT NOT NULL,
    keeper TEXT NOT NULL CHECK (keeper IN ('referee', 'player')),
    rules_name TEXT NOT NULL,
    rules_source TEXT NOT NULL,
    suffix TEXT NOT NULL,
    revealed INTEGER NOT NULL DEFAULT 0,
    origin TEXT,
    issued TEXT
);
CREATE TABLE nights (round INTEGER PRIMARY KEY, date TEXT NOT NULL, stated INTEGER NOT NULL DEFAULT 1);
CREATE TABLE rounds (round INTEGER PRIMARY KEY, facts TEXT NOT NULL);
CREATE TABLE referees (name TEXT PRIMARY KEY);
CREATE TABLE players (
    alias TEXT PRIMARY KEY,
    role TEXT,
    token TEXT NOT NULL DEFAULT (lower(hex(randomblob(8))))
);
CREATE TABLE codenames (
    name TEXT PRIMARY KEY,
    holder TEXT REFERENCES players ON UPDATE CASCADE ON DELETE SET NULL
);
CREATE TABLE accounts (
    name TEXT PRIMARY KEY,
    holder TEXT REFERENCES players ON UPDATE CASCADE ON DELETE SET NULL
);
CREATE TABLE spellings (
    shown TEXT PRIMARY KEY,
    alias TEXT NOT NULL REFERENCES players ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE exits (
    id INTEGER PRIMARY KEY,
    alias TEXT NOT NULL REFERENCES players ON UPDATE CASCADE,
    round INTEGER NOT NULL,
    cause TEXT CHECK (cause IN ('killed', 'voted', 'penalty')),
    source TEXT CHECK (source IN ('count', 'overtime', 'copy'))
);
CREATE TABLE ties (
    round INTEGER NOT NULL,
    alias TEXT NOT NULL REFERENCES players ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE floors (
    id INTEGER PRIMARY KEY,
    poster TEXT NOT NULL,
    alias TEXT REFERENCES players ON UPDATE CASCADE,
    time TEXT,
    edited INTEGER NOT NULL,
    text TEXT NOT NULL,
    edited_into INTEGER REFERENCES floors,
    checking_in INTEGER NOT NULL DEFAULT 0,
    follows INTEGER REFERENCES floors,
    copied INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE posts (
    number INTEGER PRIMARY KEY,
    sender TEXT REFERENCES players ON UPDATE CASCADE,
    writer TEXT REFERENCES players ON UPDATE CASCADE,
    floor INTEGER REFERENCES floors,
    text TEXT NOT NULL,
    document TEXT,
    facts TEXT NOT NULL,
    parts TEXT NOT NULL,
    derived TEXT NOT NULL,
    reuse TEXT,
    ruling TEXT
);
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    post INTEGER NOT NULL REFERENCES posts,
    decision TEXT NOT NULL,
    ruling TEXT
);
CREATE TABLE published (post INTEGER PRIMARY KEY REFERENCES posts, publication TEXT NOT NULL);
CREATE TABLE journal (id INTEGER PRIMARY KEY, entry TEXT NOT NULL);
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
CREATE TABLE guess_notes (
    kind TEXT NOT NULL,
    alias TEXT REFERENCES players ON UPDATE CASCADE ON DELETE CASCADE,
    value TEXT NOT NULL DEFAULT ''
);
CREATE TABLE notes (
    alias TEXT REFERENCES players ON UPDATE CASCADE,
    post INTEGER REFERENCES posts,
    text TEXT NOT NULL
);
