"""Model-written texts: the demo's players and posts, and a few poems."""

from textkit.demo.data import load_demo
from textkit.referee.post.parser import parse_post
from textkit.text.fold import fold_table

_DEMO = load_demo()
KNOWN = {alias: list(texts) for alias, texts in _DEMO.known.items()}
WRITER = _DEMO.posts[0].writer
POST = parse_post(_DEMO.posts[0].text).body
RIVAL = next(alias for alias in KNOWN if alias != WRITER)

POETS = {
    "边客": [
        "铁马西风出塞垣，黄沙万里暮云屯。将军夜渡交河水，战士朝归大漠门。"
        "雪压雕弓寒入骨，霜凝金甲冷侵魂。男儿未遂封侯志，匣里龙泉带血痕。",
        "烽火连天照戍楼，胡笳一曲动边愁。旌旗半卷阴山雪，鼓角长鸣瀚海秋。"
        "百战功名归白骨，十年戎马误貂裘。何当直捣黄龙府，痛饮关前斩虏头。",
    ],
    "小楼": [
        "帘外海棠红欲透，细雨黄昏，人比花枝瘦。燕子不来春去后，罗衣犹带残香旧。"
        "独倚小窗听玉漏，梦也无凭，泪也空盈袖。一点相思眉上皱，月明还照垂杨柳。",
        "小院落花深，绣幕沉沉。玉炉香冷夜寒侵。梦里不知人去远，犹抱鸳衾。"
        "无语理瑶琴，泪湿罗襟。当时明月到如今。燕子归来春又晚，何处芳心。",
    ],
}
SHI = (
    "朔气横空雁阵残，孤城落日角声寒。三军饮马长城窟，万骑扬旗大将坛。"
    "剑拂边尘秋草白，弓开塞月晓霜干。请缨自有平戎策，不斩楼兰不解鞍。"
)
CI = (
    "庭院无人花自落，小扇轻罗，怕倚秋千索。昨夜东风吹绣箔，香消玉减春衫薄。"
    "燕语呢喃帘半着，欲寄相思，泪湿红笺角。梦到画楼人寂寞，醒来月在阑干曲。"
)
FREE_VERSE = """雨停了以后
我把椅子搬到院子里
看水从瓦上慢慢地退下去
像一个说错了话的人
母亲在屋里择菜
她不抬头
也知道天是什么时候黑的
我们很少谈起父亲
只是每年这个时候
都把他的伞拿出来晒一晒"""


def chance(result, alias):
    return next(suspect.probability for suspect in result.ranking if suspect.author == alias)


def leader(result):
    return result.ranking[0].author


def codes(result):
    return {notice.code for notice in result.notices}


def traditional(text):
    return text.translate(
        {
            simple: other
            for other, simple in sorted(fold_table().items(), reverse=True)
            if 0x4E00 <= other <= 0x9FFF
        }
    )
