"""Posts of an exact length. The prose is seeded nonsense; the poems are model-written."""

import random

from textkit import Source

ALPHABET = (
    "山水云风雨雪月星河湖海江溪泉林木花草叶竹松梅柳桃杏荷菊兰鸟鱼虫马牛羊犬鸡鸭鹅门窗墙院屋檐桥路街巷村镇城田野坡岭"
    "春夏秋冬早晚晨昏夜灯火烟雾霜露冰石沙土泥船车帆桨伞衣鞋帽袖茶酒米饭菜汤碗杯壶桌椅床灶柴炭书纸笔墨琴棋画歌舞钟鼓"
    "走跑坐站看听说笑哭睡醒吃喝拿放推拉开关来去进出起落飞游唱读想念等找送接洗晒缝补挑扛摇敲点吹扫种收买卖借还问答"
    "红黄蓝绿青白黑灰紫明暗冷暖干湿轻重高低远近深浅宽窄长短快慢新旧老少静闹甜苦香淡圆弯直软硬空满厚薄东西南北前后左右"
)
HEADER = "第一轮杀帖\n代号：彩带\n被杀者：温小满FY\n\n"
ROSTER = ["温小满", "沈听橹", "顾青砚", "陆停云", "白露桥", "何似雪", "苏半夏", "程晚舟", "岑雨眠", "岑雨"]

WUJUE = "雾锁寒江晚，舟横旧渡头。\n一灯人未睡，数雁过汀洲。"
WULU = f"{WUJUE}\n岸远钟声细，沙平月影浮。\n故园书不到，独坐对清秋。"
QILU = (
    "薄雾轻笼野渡头，孤舟一叶系清秋。\n寒灯照水人初静，远雁穿云月欲流。\n"
    "十载江湖空有梦，半生风雨几登楼。\n明朝又向天涯去，且把余杯对白鸥。"
)
OTHER_QILU = (
    "一夜西风过小城，千家灯火映窗明。\n浮云出岫随心远，落叶辞枝伴雨轻。\n"
    "竹影无言添寂寞，花香有意送温情。\n人间多少悲欢事，都付长空雁几声。"
)
ONE_FAULT = QILU.replace("寒灯照水", "寒灯照江")
TWO_FAULTS = ONE_FAULT.replace("十载江湖", "十载江海")


def characters(length, seed):
    return "".join(random.Random(seed).choices(ALPHABET, k=length))


def punctuated(han, seed=0):
    """Uneven clauses in long paragraphs, so that nothing takes it for verse."""
    rng, pieces, done = random.Random(seed), [], 0
    while done < len(han):
        size = rng.randint(6, 17)
        pieces.append(han[done : done + size] + ("。\n" if len(pieces) % 14 == 13 else rng.choice("，，。")))
        done += size
    return "".join(pieces).rstrip("，。\n") + "。"


def prose(length, seed=1):
    return punctuated(characters(length, seed))


def free_verse(length):
    han, rng, lines = characters(length, 2), random.Random(2), []
    while han:
        size = rng.choice((4, 6, 8, 9, 11, 13))
        lines.append(han[:size] + ("\n" if len(lines) % 5 == 4 and han[size:] else ""))
        han = han[size:]
    return "\n".join(lines)


def copying(*passages, total=1000):
    """A body of `total` characters and its sources, from (length, author) for each copied passage."""
    han, sources = characters(50, 100), []
    for number, (length, author) in enumerate(passages):
        copied = characters(length, 200 + number)
        # Unlike characters on both sides, so that the passage ends exactly where it is meant to.
        text = punctuated(f"{characters(60, 300 + number)}甲{copied}乙{characters(60, 400 + number)}", 5)
        sources.append(Source(id=f"s{number}", author=author, text=text, title=f"旧作{number}号"))
        han += copied + characters(40, 500 + number)
    return punctuated(han + characters(total - len(han), 600)), sources


def listing(aliases, kind="孤杀帖", round="一"):
    header = f"第{round}轮{kind}\n代号：瑞气\n被杀者：温小满FY\n\n"
    return f"{header}{prose(800)}那晚来的有{'、'.join(aliases)}，都坐在灯下。"


def finding(ruling, rule):
    (found,) = [finding for finding in ruling.findings if finding.rule == rule]
    return found


def rules_found(ruling):
    return {finding.rule for finding in ruling.findings}
