"""Signs of 议论文, 说明文 and 口水文, from the words that each leans on."""

import re
from dataclasses import dataclass

from textkit.referee.signs.language import Sign, Suspicion, ramp, spans_of, word_sign
from textkit.referee.signs.padding import find_padding
from textkit.text.fold import fold_name
from textkit.text.han import han_count

_SHORTEST = 200  # Rates are taken over at least this many characters, so that one word proves nothing.
_SPEECH = re.compile(r"[“「][^“”「」\n]{1,300}[,。!?…][”」]")
_TELLING = re.compile("[他她](?!们)|我(?!们|认为|以为)|那[天年时夜晚]|忽然|后来")


@dataclass(frozen=True)
class _Cue:
    """`full` is the number in a thousand characters at which the cue counts for all its `weight`."""

    kind: str
    label: str
    words: str
    full: float
    weight: float


_ARGUMENT = (
    _Cue(
        "conclusions",
        "下结论的话",
        "综上所述|由此可见|总而言之|总之|可见|因此|所以说|事实证明|这[就正]?(?:说明|证明|表明)|告诉我们|不难看出|归根[结到]底|"
        "我认为|笔者|在我看来|毋庸置疑|不可否认|众所周知|显而易见|换言之|正因为?如此",
        6,
        0.4,
    ),
    _Cue(
        "reasoning",
        "说理的话",
        "首先|其次|再次,|再者|[一另]方面|诚然|固然|反之|试想|试问|有人[说认]|之所以|与其|不仅|而且|并非|而是|观点|论[点据证]|"
        "道理|意义|本质|前提|关键|古人云|古往今来|纵观|正如|名言",
        10,
        0.3,
    ),
    _Cue(
        "urging",
        "劝导的话",
        "我们(?:每个人)?[都就更也才]?(?:应该|应当|应|必须|要|不能|需要)|让我们|应当|应该|必须|只有[^。\n]{1,20}?才|唯有|才能|"
        "社会|人生|成功|精神|价值|时代",
        14,
        0.3,
    ),
)
_EXPOSITION = (
    _Cue(
        "definitions",
        "下定义、分类别的话",
        "是一种|是指|所谓|[又也俗简统]称|称[为作]|叫做|学名|属于|分为|可分|种类|包括|[组构制]成|位于|分布|原产|始建于",
        8,
        0.4,
    ),
    _Cue(
        "properties",
        "讲性质、用途的话",
        "具有|含有|富含|用于|适[用合宜]|作用|功能|特[点征性]|原理|结构|成分|材料|方法|步骤|过程|注意事项|主要|一般|通常|"
        "例如|比如|研究[表发]|据统计|采用|通过|利用|即可|温度",
        18,
        0.4,
    ),
    _Cue(
        "measures",
        "列数字",
        "(?:[0-9]{1,9}|[一二三四五六七八九十百千两]{1,6})(?:[毫厘千]米|米|公[里斤顷]|千?克|吨|毫?升|摄氏度|℃|%|平方|分钟)",
        6,
        0.2,
    ),
)
_CHATTER = (
    _Cue(
        "laughter",
        "语气词、笑声和表情",
        r"哈{2,}|呵{2,}|嘿{2,}|嘻{2,}|233+|666+|~+|!{2,}|\?{2,}|。{2,}|[\U0001f300-\U0001faff]|"
        r"[啊呀吧呢啦嘛哦噢呗咯哈嗯唉哎喔](?![^\W啊呀啦])",
        35,
        0.4,
    ),
    _Cue(
        "fillers",
        "口头禅",
        "然后|反正|就是说|那个啥?,|什么的|啥|咋|怎么说呢|话说|好吧|算了|随便|无聊|真的是|好像也|对了|总之就是|你们说|大家",
        20,
        0.3,
    ),
    _Cue(
        "padding_talk",
        "谈凑字数、谈游戏的话",
        "凑[够个点]?字?数|凑字|字数|(?:[0-9]{2,4}|[三六八]百|多少|几个)字|灌水|水一|不知道(?:该|要)?[写说](?:点|些)?(?:什么|啥)|"
        "写点[什啥]|交差|勺子|哨子|[杀报][到道]?[帖贴]|楼主",
        8,
        0.4,
    ),
)


def argument_signs(body: str) -> Suspicion:
    return _unless_narrated(body, _ARGUMENT)


def exposition_signs(body: str) -> Suspicion:
    return _unless_narrated(body, _EXPOSITION)


def chatter_signs(body: str) -> Suspicion:
    """Idle talk outside dialogue, or padding by repetition, whichever is plainer."""
    talk = _read(body, _CHATTER)
    padding = find_padding(body)
    share = 1 - padding.counted(padding.han) / max(padding.han, 1)
    if share < 0.05:
        return talk
    sign = Sign("repetition", f"{share:.0%} 的字是前文的重复", padding.spans)
    return Suspicion(max(talk.score, ramp(share, 0.1, 0.5)), (*talk.signs, sign))


def _read(body: str, cues: tuple[_Cue, ...]) -> Suspicion:
    # What a character says is not the writer's manner.
    folded = _SPEECH.sub(lambda speech: " " * len(speech[0]), fold_name(body))
    size = max(han_count(body), _SHORTEST)
    score, signs = 0.0, []
    for cue in cues:
        if spans := spans_of(re.finditer(cue.words, folded)):
            # One word used again and again is a habit or a topic.
            uses = min(len(spans), 3 * len({span.of(folded) for span in spans}))
            score += cue.weight * ramp(1000 * uses / size, 0, cue.full)
            signs.append(word_sign(cue.kind, cue.label, body, spans))
    return Suspicion(min(score, 1.0), tuple(signs))


def _unless_narrated(body: str, cues: tuple[_Cue, ...]) -> Suspicion:
    """People and happenings speak for a story or an essay, and take up to half the score away."""
    suspicion = _read(body, cues)
    telling = 1000 * len(_TELLING.findall(fold_name(body))) / max(han_count(body), _SHORTEST)
    return Suspicion(suspicion.score * (1 - 0.5 * ramp(telling, 8, 30)), suspicion.signs)
