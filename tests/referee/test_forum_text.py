import pytest

from tests.referee.posts import HEADER, ROSTER, copying, listing, prose
from textkit import judge
from textkit.report.ruling.forum import forum_text
from textkit.report.ruling.page import ruling_page


@pytest.mark.parametrize("markup", ["plain", "ubb"])
def test_an_old_post_is_announced_without_a_trail_to_its_writer(markup):
    body, sources = copying((400, "阿檀"))
    ruling = judge(f"{HEADER}《旧作0号》\n文/阿檀FY\n{body}", against=sources, author="阿檀")
    text = forum_text(ruling, markup)
    assert all(fact in text for fact in ("40.0%", "400/1000", "30%", "1200", "彩带", "温小满"))
    assert not any(secret in text for secret in ("阿檀", "旧作0号", "s0", ruling.reuse.matches[0].text[:6]))
    assert "阿檀" in forum_text(ruling, markup, sender="阿檀")


@pytest.mark.parametrize("header", [HEADER.replace("彩带", "阿檀"), f"{HEADER}《阿檀的伞》\n"])
def test_a_sender_who_signs_the_header_is_not_repeated(header):
    assert "阿檀" not in forum_text(judge(header + prose(800), author="阿檀"))


def test_killers_and_real_accounts_stay_private():
    post = listing(ROSTER[1:9]).replace("温小满FY", "老猫")
    text = forum_text(judge(post, rules="gusha40", roster=ROSTER, killers=["顾青砚"], real_names=["老猫"]))
    assert "真身" in text
    assert "顾青砚" not in text
    assert "老猫" not in text


def test_users_words_stay_words():
    ruling = judge(HEADER + prose(800), title="[url=x]<script>[/url]")
    assert "[url" not in forum_text(ruling, "ubb")
    assert "[url" not in forum_text(ruling, "plain")
    assert "&lt;script&gt;" in ruling_page(ruling)
    assert "<script>" not in ruling_page(ruling)


def test_a_borrowed_rule_is_owned_up_to():
    assert forum_text(judge(HEADER + prose(500), rules="basic26")).count("沿用标准 28 人版") == 2
