"""Reads tables of articles as people save them, a row at a time."""

from snifftest_tables.columns import ARTICLE_ROLES, Roles
from snifftest_tables.read import read_table
from snifftest_tables.table import Row, Table

__all__ = ["ARTICLE_ROLES", "Roles", "Row", "Table", "read_table"]
