"""All SQL: the schema, its migrations and transactions."""
