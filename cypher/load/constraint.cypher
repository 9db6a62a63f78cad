// Names are unique. The constraint's index is what finds a word by its name.
CREATE CONSTRAINT IF NOT EXISTS FOR (n:`<label>`) REQUIRE n.name IS UNIQUE
