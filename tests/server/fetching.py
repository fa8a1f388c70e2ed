from snifftest_server.fetch import Chain, finish, read_page


def fetch(url, allowed_hosts=()):
    return finish(Chain(url, allowed_hosts, read_page))
