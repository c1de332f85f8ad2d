"""The bundled collections: each NAME.txt here can be read as NAME."""
