"""The bundled apps: each is a spec beside a plain module, just as a builder would write it."""
