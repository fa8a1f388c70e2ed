"""What `batch` and `sites` take: tables, saved pages, feeds, sitemaps and WARC files, by path or by URL."""
