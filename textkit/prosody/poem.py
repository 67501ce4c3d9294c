"""One poem: whether it is 诗, 词 or neither, and which form."""

from dataclasses import dataclass, replace

from textkit.errors import nearest
from textkit.prosody.books.rhymes import LEVEL, entries, part_name, rhymes_of
from textkit.prosody.books.tones import UNKNOWN, book_tones, tones_in_context
from textkit.prosody.ci.choice import WELL_ATTESTED, fit_any, fit_named
from textkit.prosody.ci.cipu import Cipu, induced_cipu, name_key
from textkit.prosody.ci.fit import CiFit, Words
from textkit.prosody.ci.scan import scan_ci
from textkit.prosody.other_verse import is_couplet, qu_of_shape
from textkit.prosody.results import Style
from textkit.prosody.scansion import UNCHECKED, Note, Scansion
from textkit.prosody.settings import DEFAULT_SETTINGS, MetreSettings
from textkit.prosody.shi.miscounted import scan_miscounted
from textkit.prosody.shi.scan import form_name, scan_shi
from textkit.prosody.splitting.titles import NO_HEADING, Heading, meets_claim, read_title
from textkit.prosody.verse import Verse

LONGEST_CI = 260
MOST_UNKNOWN = 0.15
# A title's tune gives way to another that the text fits with this many fewer faults.
CLEARLY_BETTER = 3
# A title that is the name of a tune with fewer poems than this may be so by chance: 秋思, 白雪.
FAMILIAR = 10


@dataclass(frozen=True)
class Scanner:
    settings: MetreSettings
    cipu: Cipu

    def scan(self, verse: Verse, heading: Heading) -> Scansion:
        if book_tones(verse.characters).count(UNKNOWN) > MOST_UNKNOWN * len(verse):
            return unchecked(verse, "韵书里查不到的字太多，无法核对格律。")
        if forward := _forward_half(verse):
            return replace(self.scan(forward, heading), palindrome=True)
        if heading.style:
            return self._by_style(verse, heading.style)
        scansion = (
            self._by_tune(verse, heading, heading.tune) if heading.tune else self._by_text(verse, heading)
        )
        if heading.qu and not heading.firm and _may_be_qu(scansion, heading):
            return _qu(verse, f"题目里的“{heading.qu}”是曲牌")
        if heading.claim:
            _hold_to_claim(scansion, heading.claim)
        return scansion

    def _by_style(self, verse: Verse, style: Style) -> Scansion:
        if style == "曲":
            return _qu(verse, "题目标明是曲")
        if style == "对联":
            return _couplet(verse)
        # Some call any classical poem a 古风, and one that keeps every rule has nothing to fear from them.
        shi = self._as_shi(verse)
        return shi if shi and not shi.faults else _old_style(verse, "题作古风，不按近体诗计出律。")

    def _by_text(self, verse: Verse, heading: Heading) -> Scansion:
        even = self._as_shi(verse)
        shi = even or scan_miscounted(verse, self.settings)
        if shi and (not shi.faults or heading.claim or (even and _is_no_tune(shi))):
            return _if_regulated(shi, heading) if even else shi
        words = _words(verse)
        fit = fit_any(words, self.cipu, gaps=even is None) if words else None
        if shi and not (fit and _is_rather_ci(shi, fit, miscounted=not even)):
            return _if_regulated(shi, heading) if even else shi
        if not shi and not (fit and fit.cost < CLEARLY_BETTER and fit.form.samples >= FAMILIAR):
            # A 曲 or a 对联 is often near some obscure tune, but seldom keeps it.
            other = None if fit and not fit.cost else _by_shape(verse)
            if other:
                return other
        if fit and words and (shi or not _is_miscounted_shi(fit)):
            return scan_ci(words, fit, self.cipu)
        return _irregular(verse)

    def _by_tune(self, verse: Verse, heading: Heading, name: str) -> Scansion:
        forms = self.cipu.named(name)
        words = _words(verse)
        fit = fit_named(words, forms) if words else None
        if fit and words and fit.cost < (1 if len(verse.ends) == 4 else CLEARLY_BETTER):
            return _noting_alias(scan_ci(words, fit, self.cipu), name)
        other = self._by_text(verse, NO_HEADING)
        if fit and words and not _is_clearly_better(other, fit):
            return _noting_alias(scan_ci(words, fit, self.cipu), name)
        if not forms:
            return self._unknown_tune(other, name)
        if (
            fit
            and other.genre == "shi"
            and other.form
            and fit.form.ends == other.verse.ends
            and len(fit.form.ends) == 4
        ):
            return _as_tune(other, fit.form.tune)
        if not heading.firm and other.genre == "shi" and sum(form.samples for form in forms) < FAMILIAR:
            return other
        if other.form and other.form not in {form.tune for form in forms}:
            message = f"题为《{name}》，却不合此调，倒合{_called(other)}，已按后者核对。"
            other.notes.append(Note(None, "remark", "词牌", message, f"把题目改为{_called(other)}。"))
        if other.form:
            return other
        lengths = "、".join(map(str, dict.fromkeys(len(form.tones) for form in forms[:4])))
        misfit = f"字数或句式不合《{name}》已收的各体（{lengths} 字）"
        reason = f"全篇 {len(verse)} 字，{misfit}，也不合别的词牌，没有核对。"
        return replace(unchecked(verse, reason), genre="ci")

    def _unknown_tune(self, other: Scansion, name: str) -> Scansion:
        close = nearest(name_key(name), self.cipu.tunes)
        mend = f"{f'是不是《{close}》？' if close else ''}也可以另给一份词谱文件。"
        if other.genre == "ci" and other.form:
            message = f"词谱里没有《{name}》；文字合{_called(other)}，已按它核对。"
            other.notes.append(Note(None, "remark", "词牌", message, mend))
            return other
        result = unchecked(other.verse, f"词谱里没有《{name}》，没有核对。")
        result.notes.append(Note(None, "remark", "词牌", f"词谱里没有《{name}》。", mend))
        return result

    def _as_shi(self, verse: Verse) -> Scansion | None:
        """Lines that are run together without punctuation are cut apart, if that makes a regulated poem."""
        width = verse.ends[0]
        if form_name(width, len(verse.ends)) and verse.ends == tuple(range(width, len(verse) + 1, width)):
            return scan_shi(verse, self.settings)
        for width in (7, 5):
            if form_name(width, len(verse) // width) and not any(end % width for end in verse.ends):
                shi = scan_shi(verse.in_lines_of(width), self.settings)
                if 4 * shi.faults <= len(shi.verse.ends):
                    return shi
        return None


def _forward_half(verse: Verse) -> Verse | None:
    """Of a 回文 that is written out both ways."""
    half = len(verse) // 2
    mirrored = len(verse.ends) >= 8 and verse.characters == verse.characters[::-1] and half in verse.ends
    return verse.cut(0, half) if mirrored else None


def _words(verse: Verse) -> Words | None:
    if len(verse) > LONGEST_CI:
        return None
    return Words(verse, tones_in_context(verse.characters, verse.ends), rhymes_of)


def _is_clearly_better(other: Scansion, fit: CiFit) -> bool:
    """A 绝句 need only be better than a tune of its shape, which has too few poems to show every pattern."""
    sung = other.genre == "shi" and len(other.verse.ends) == 4 and fit.form.ends == other.verse.ends
    return bool(other.form) and other.faults + other.doubts + (1 if sung else CLEARLY_BETTER) <= fit.cost


def _is_no_tune(shi: Scansion) -> bool:
    """Some tunes are cut like a 绝句 or a 平-rhymed 律诗, but nobody means one without saying so."""
    lines = len(shi.verse.ends)
    return lines == 4 or (lines != 6 and shi.wanted[-1] == LEVEL)


def _is_rather_ci(shi: Scansion, fit: CiFit, *, miscounted: bool) -> bool:
    """A tune must fit well to be taken for 生查子 or 玉楼春; six lines are more often 浣溪沙 than 小律."""
    if fit.alignment.misphrased:
        return False
    if len(shi.verse.ends) == 6:
        return fit.faults <= shi.faults + 1
    if miscounted and _is_no_tune(shi):
        return not fit.cost and not 0 < fit.form.samples < WELL_ATTESTED
    return fit.faults <= shi.faults and fit.cost <= 2 + len(fit.alignment.gaps)


def _is_miscounted_shi(fit: CiFit) -> bool:
    """A 七律 that has lost a character must not pass as a 瑞鹧鸪 with one fault."""
    ends = fit.form.ends
    even = ends == tuple(range(ends[0], ends[-1] + 1, ends[0]))
    return bool(fit.alignment.gaps) and even and len(ends) != 6


def unchecked(verse: Verse, reason: str) -> Scansion:
    return Scansion(verse, book_tones(verse.characters), UNCHECKED * len(verse), [], reason=reason)


def _old_style(verse: Verse, reason: str) -> Scansion:
    note = Note(None, "remark", "古风", "不是近体诗，或是古风。", "古风不讲平仄，是否算数由裁判定。")
    return replace(unchecked(verse, reason), genre="shi", style="古风", notes=[note])


def _if_regulated(shi: Scansion, heading: Heading) -> Scansion:
    """Few write a 排律 or rhyme 近体 in 仄 without saying so, and many a 古风 is regulated by half."""
    if not shi.broken:
        return shi
    lines, faulty = len(shi.verse.ends), len({index // shi.verse.ends[0] for index, _ in shi.broken})
    unusual = not heading.claim and (lines > 8 or shi.wanted[-1] != LEVEL)
    if (4 if unusual else 2) * faulty <= lines:
        return shi
    result = _old_style(shi.verse, f"按{shi.form}看，{lines} 句里有 {faulty} 句出律，不是近体诗，或是古风。")
    return replace(result, broken=shi.broken, recount=shi.recount)


def _irregular(verse: Verse) -> Scansion:
    lengths, usual = verse.lengths, verse.usual_length
    if usual is None:
        reason = "句子长短不齐，不是近体诗，也不合任何已收的词牌；或是古风、曲，或是词谱未收的调，没有核对。"
        return replace(_old_style(verse, reason), genre=None, style=None)
    odd = [(number, length) for number, length in enumerate(lengths, 1) if length != usual]
    why = "、".join(f"第{number}句 {length} 字" for number, length in odd[:3])
    why = f"各句多为 {usual} 字，但{why}" if odd else f"{len(lengths)} 句 {usual} 言"
    return _old_style(verse, f"{why}，不是近体诗，或是古风。")


def _by_shape(verse: Verse) -> Scansion | None:
    if name := qu_of_shape(verse):
        return _qu(verse, f"句式合曲牌{name}")
    return _couplet(verse) if is_couplet(verse) else None


def _may_be_qu(scansion: Scansion, heading: Heading) -> bool:
    """Under a name of 曲, a text is still a 诗 or the 词 of that name if it has the shape of one."""
    if scansion.genre == "shi":
        return not scansion.form
    near = scansion.form or scansion.doubts
    return not (heading.tune and near) or any(note.kind == "词牌" for note in scansion.notes)


def _qu(verse: Verse, why: str) -> Scansion:
    reason = f"{why}。曲不是词，可加衬字，用韵也不同，没有核对；算不算诗词由裁判定。"
    return replace(unchecked(verse, reason), style="曲")


def _couplet(verse: Verse) -> Scansion:
    reason = "这是对联，不是诗也不是词，没有核对；算不算诗词由裁判定。"
    return replace(unchecked(verse, reason), style="对联")


def _called(scansion: Scansion) -> str:
    return f"《{scansion.form}》" if scansion.genre == "ci" else f"{scansion.form}"


def _as_tune(shi: Scansion, tune: str) -> Scansion:
    """杨柳枝 and its like are 诗 that were sung: any pattern of 诗 will do, and they rhyme as 词."""
    characters = shi.verse.characters
    parts = [{entry.part for entry in entries(characters[end - 1])} for end in shi.rhymes]
    if set.intersection(*parts):
        shi.notes = [note for note in shi.notes if note.kind not in ("出韵", "首句邻韵")]
        shi.broken = [flaw for flaw in shi.broken if flaw[1] != "出韵"]
        shi.rhyme = f"词林正韵{part_name(min(set.intersection(*parts)))}"
    return replace(shi, genre="ci", form=tune, pattern=f"句式同{shi.form}，{shi.pattern}")


def _noting_alias(scansion: Scansion, name: str) -> Scansion:
    if scansion.form and name_key(scansion.form) != name_key(name):
        scansion.pattern = f"又名《{name}》，{scansion.pattern}"
    return scansion


def _hold_to_claim(scansion: Scansion, claim: str) -> None:
    scansion.claimed = claim
    scansion.false_claim = not meets_claim(claim, scansion.form)
    if scansion.false_claim:
        actual = f"实为{_called(scansion)}" if scansion.form else "却不合近体诗的格律"
        scansion.notes.append(
            Note(None, "remark", "体裁", f"题目称{claim}，{actual}。", "改题目，或按所称的体裁改写。")
        )


def tune_in_title(title: str) -> str | None:
    """The usual name of the tune that a title names."""
    cipu = induced_cipu()
    name = read_title(title, cipu).tune
    return cipu.tunes[name][0] if name else None


def fits_tune(text: str) -> str | None:
    """The tune that one untitled poem fits in both shape and tones."""
    verse = Verse.parse(text)
    scansion = Scanner(DEFAULT_SETTINGS, induced_cipu()).scan(verse, NO_HEADING) if verse else None
    return scansion.form if scansion and scansion.genre == "ci" else None
