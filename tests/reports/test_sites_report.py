from snifftest.page import Page
from snifftest_cli.sites.report import write_report
from snifftest_cli.sites.tally import Site

MARKUP = "<i>bad</i><script>alert(1)</script>"


def made_up_site(name, suspicions):
    site = Site(name, None)
    for number, suspicion in enumerate(suspicions):
        signs = [
            {"sign": sign, "text": MARKUP, "start": 10, "words": [[13, 16]]} for sign in ("alarm", "sourced")
        ]
        result = {
            "verdict": "unsure",
            "probabilities": {"reliable": 1 - suspicion},
            "signs": signs,
            "evidence": [],
        }
        site.add(Page(f"<i>Story {number}", "", url="javascript:alert(1)"), result)
    return site


def test_the_report_sorts_opens_down_to_sentences_and_keeps_text_as_text(browser, tmp_path):
    sites = [
        made_up_site('"><i>wild', [number / 10 for number in range(10)]),
        made_up_site("calm.example", [0.1] * 3),
        made_up_site("few.example", [0.9] * 2),
    ]
    assert sites[0].record()["signs"] == "alarm 100%"
    write_report(tmp_path / "sites.html", sites, "1")
    page, faults = browser.new_page(offline=True), []
    page.on("console", faults.append)
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    page.goto((tmp_path / "sites.html").as_uri())
    assert "a queue for a person to review, not a rating" in page.inner_text("main")

    def sorted_by(heading):
        page.get_by_role("button", name=heading).click()
        return [name[:4] for name in page.locator("tbody th").all_inner_texts()]

    assert sorted_by("Suspicion") == ["calm", '"><i', "few."]
    assert sorted_by("Articles") == ['"><i', "calm", "few."]
    assert sorted_by("Articles") == ["few.", "calm", '"><i']

    page.get_by_role("button", name="wild").click()
    stories = page.locator("summary:visible")
    assert [title[-1] for title in stories.all_inner_texts()] == list("987210")
    stories.first.click()
    assert page.locator("blockquote:visible").all_inner_texts() == [MARKUP] * 2
    assert page.locator("mark:visible").all_inner_texts() == ["bad"] * 2
    assert (faults, page.locator("main i, main a, main script").count()) == ([], 0)
