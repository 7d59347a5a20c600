-- The conversation that a follow-up belongs to, or the batch that a row does.
ALTER TABLE runs ADD COLUMN thread TEXT;

CREATE INDEX threads ON runs (thread, position) WHERE thread IS NOT NULL;

-- Each reply of a model in the log. An event's type is among its first fields, so no other event is parsed.
CREATE VIEW replies AS
SELECT run, seq, strftime('%Y-%m', (event ->> 'at') / 1000, 'unixepoch', 'localtime') AS month,
    coalesce(event ->> 'model', event ->> '$.examination.model', event ->> '$.evidence.model',
        (SELECT result ->> '$.driver.model' FROM runs WHERE runs.id = run), '') AS model,
    reply.value -> 'usage' AS usage
FROM events, json_each(CASE
    WHEN instr(substr(event, 1, 100), '"type":"thought"') THEN json_array(json(event))
    WHEN instr(substr(event, 1, 100), '"type":"examined"') THEN json_array(event -> 'examination')
    WHEN instr(substr(event, 1, 100), '"type":"sighted"') THEN event -> '$.evidence.exchanges'
END) AS reply;

-- Tokens stay spent when their run is deleted. They are reals, which no count that a server claims can overflow.
CREATE TABLE spending (
    month  TEXT NOT NULL,
    model  TEXT NOT NULL,
    input  REAL NOT NULL,
    output REAL NOT NULL,
    cached REAL NOT NULL,
    PRIMARY KEY (month, model)
) STRICT, WITHOUT ROWID;

INSERT INTO spending
SELECT month, model, total(usage ->> 'input_tokens'), total(usage ->> 'output_tokens'), total(usage ->> 'cached_tokens')
FROM replies GROUP BY month, model;

CREATE TRIGGER tokens_spent AFTER INSERT ON events BEGIN
    INSERT INTO spending
    SELECT month, model, total(usage ->> 'input_tokens'), total(usage ->> 'output_tokens'), total(usage ->> 'cached_tokens')
    FROM replies WHERE run = new.run AND seq = new.seq GROUP BY month, model
    ON CONFLICT DO UPDATE
    SET input = input + excluded.input, output = output + excluded.output, cached = cached + excluded.cached;
END;
