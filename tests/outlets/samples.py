"""Invented sites in the shape of each public list, under its makers' file name."""

from urllib.parse import unquote

from snifftest.outlets.catalogue import CATALOGUE
from snifftest.outlets.read import read_list

TEXTS = {
    "wikipedia": [
        """source_name,status,domain,total_citations
"The Herald (Herald, Sunday Herald)",gr,herald.example,9
The Shout,d,shout.example,8
The Tattler,gu,tattler.example,7
Gadgets (before 2020); Gadgets (since 2020),gu,gadgets.example,6
The Debated,nc,debated.example,5
The Turnip,gu,turnip.example,4
A channel of its parent's,d,india.com,3
Videos,gu,youtube.com,2
Blogs,gu,wordpress.com,1
"""
    ],
    "cred1": [
        """domain,category,iffy_factual,domain_registered
low.example,mixed,L,2021-01-01T00:00:00Z
lowest.example,unreliable,VL,
middling.example,unreliable,M,
high.example,unreliable,H,
old-fake.example,fake,,2015-01-01T00:00:00Z
resold.example,fake,,2018-01-01T00:00:00Z
old-opinion.example,unreliable,,
turnip.example,satire,,
herald.example/humour,satire,,
one-page.example/#story,fake,,
rants.wordpress.com,conspiracy,,
youtube.com/@rants,conspiracy,,
"""
    ],
    "ifcn": ["Www.checks.example\nkompas.com"],
    "tow": ["title,domain,network\nThe Local,local.example,A network\n"],
    "state-media": [
        """Media company,URL,Typology
The Ministry,https://www.ministry.example/en/,SC
No site,,SC
The Shout in German,https://de.shout.example/,SC
Public Radio,https://public.example/,IP
Disputed,https://www.rtve.es/,SC
"""
    ],
    "meta": [
        "indicator_type,indicator_value\ncib_url,https://petitions[.]example/one\ndomain_name,forged.example\n",
        "Procedure,Indicator\n0.6.2 Domains,copy[.]example (Hosted a spoof)\n9.5.3 Redirects,hop[.]example",
    ],
    "ut1": ["paper.example\nspiegel.test\n"],
}


def file_names(list_id):
    return [unquote(file["address"].rpartition("/")[2]) for file in CATALOGUE[list_id]["files"]]


def write_folder(folder):
    folder.mkdir()
    for list_id, texts in TEXTS.items():
        for name, text in zip(file_names(list_id), texts, strict=True):
            (folder / name).write_text(text, encoding="utf-8")
    return folder


def stored():
    return [read_list(*each) for each in TEXTS.items()]


def own(name="mine", **ratings):
    """As 0.2.0 stored it. Each keyword is a site's name before .example."""
    return {"name": name, "entries": {f"{site}.example": [["", says]] for site, says in ratings.items()}}
