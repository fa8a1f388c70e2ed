"""Reads tables of articles as people save them, a row at a time."""

from snifftest.tables.columns import ARTICLE_ROLES, Roles
from snifftest.tables.read import read_table
from snifftest.tables.table import Row, Table

__all__ = ["ARTICLE_ROLES", "Roles", "Row", "Table", "read_table"]
