"""One post at a time: its length and its ruling, and the rules that it is held to."""

from fastapi import APIRouter, Response

from textkit.ingest.document import Document
from textkit.referee.counting import CountReport, count_post
from textkit.referee.judge import judge
from textkit.referee.rules.describe import PresetList, RulesDescription, describe, list_presets
from textkit.referee.rules.load import preset
from textkit.referee.ruling import Ruling
from textkit.web import inputs
from textkit.web.answers import answer
from textkit.web.folder import Archive, Searchable
from textkit.web.inputs import Body, Day, Name, Names, Numbers, Parts, Rules, SourceTexts, Text, Time
from textkit.web.schemas import returns

router = APIRouter()


class CountRequest(Body):
    text: Text
    rules: Rules = "standard"


class CheckRequest(Parts):
    """The arguments of `textkit.judge`. `library` is the server's own, and needs the referee's token."""

    rules: Rules = "standard"
    make_up: bool = False
    author: Name | None = None
    library: bool = False
    roster: Names = []
    codenames: Names = []
    against: SourceTexts = []
    stored: bool = False
    exclude: Names = []
    strike: Numbers = []
    killers: Names = []
    real_names: Names = []
    received: Time | None = None
    night: Day | None = None
    cipu: Text | None = None
    suffix: Name | None = None

    def run(self, post: Document | str, archive: Archive) -> Ruling:
        return judge(
            post,
            rules=inputs.rule_set(self.rules),
            library=archive.library(self.library),
            against=inputs.sources_in(self.against),
            received=inputs.moment(self.received, "收到的时间"),
            night=inputs.day(self.night, "交帖的日期"),
            cipu=inputs.document(self.cipu) if self.cipu else None,
            **self.given("make_up", "author", "stored", "exclude", "strike"),
            **self.given("roster", "codenames", "killers", "real_names", "suffix"),
            **self.overrides(),
        )


@router.post("/count", responses=returns(CountReport))
def count(request: CountRequest) -> Response:
    """Count a text, as `fengyun count` does."""
    return answer(count_post(inputs.readable(request.text), rules=inputs.rule_set(request.rules)))


@router.post("/check", responses=returns(Ruling))
def check(request: CheckRequest, archive: Searchable) -> Response:
    """Rule on a post, as `fengyun check` does. A post that fails is still a 200: read `status`."""
    return answer(request.run(inputs.readable(request.text), archive))


@router.get("/rules", responses=returns(PresetList))
def presets() -> Response:
    """List the preset rule sets, as `fengyun rules` does."""
    return answer(list_presets())


@router.get("/rules/{name}", responses=returns(RulesDescription))
def rules(name: str) -> Response:
    """One preset in words, as `fengyun rules NAME` gives it."""
    return answer(describe(preset(name)))
