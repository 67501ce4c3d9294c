"""The metre of a text, and the readings of characters."""

from fastapi import APIRouter, Response

from textkit.prosody.results import Lookup, Metre
from textkit.web import inputs
from textkit.web.answers import answer
from textkit.web.inputs import Body, Name, Rules, Text
from textkit.web.schemas import returns

router = APIRouter()


class MetreRequest(Body):
    """`rules` settles the disputed faults. `cipu` is the text of a 词谱 file."""

    text: Text
    tune: Name | None = None
    rules: Rules = "poetry"
    cipu: Text | None = None

    def run(self) -> Metre:
        from textkit.referee.metre import scan_post

        return scan_post(
            inputs.readable(self.text),
            tune=self.tune,
            rules=inputs.rule_set(self.rules),
            cipu=inputs.document(self.cipu) if self.cipu else None,
        )


class LookupRequest(Body):
    text: Name

    def run(self) -> Lookup:
        from textkit.prosody.books.lookup import look_up

        return look_up(self.text)


@router.post("/metre", responses=returns(Metre))
def metre(request: MetreRequest) -> Response:
    """Check 诗 and 词, as `fengyun metre` does."""
    return answer(request.run())


@router.post("/lookup", responses=returns(Lookup))
def lookup(request: LookupRequest) -> Response:
    """The readings of each character, as `fengyun metre --lookup` gives them."""
    return answer(request.run())
