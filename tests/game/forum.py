"""Made-up players, texts and threads. The texts are seeded nonsense of a set length."""

import random
from datetime import datetime, timedelta

from textkit.game.players.roster import import_roster
from textkit.game.settings import create_game
from textkit.reuse.results import Source

REFEREE = "值班哨子"
ROSTER = """马甲,身份,代号,真身
松风FY,杀手,彩带,老槐树
竹影FY,杀手,鲜花,北窗闲人
梅雪FY,刺客,春兰,
兰舟FY,剑侠,盛世,
菊篱FY,游侠,,
荷露FY,游侠,,
柳烟FY,游侠,,
"""
_CHARACTERS = (
    "山水田园村庄河流桥路门窗墙屋瓦檐灯火炉灶锅碗茶酒饭菜米面盐糖衣裳鞋帽针线布匹书纸笔墨信封车船马牛羊鸡鸭"
    "鱼虫鸟草木叶根枝果石土沙泥云雨霜雾晨昏昼夜走跑站坐看听说笑哭想念等送接拿放推拉开关洗晒煮烧种收买卖借还"
    "远近高低深浅冷暖新旧明暗轻重快慢干湿红黄蓝绿白黑父母兄弟姐妹邻居客匠店铺街巷城镇坡岸井塘"
    "琴棋画扇伞杖钟鼓笛箫柜箱椅凳床枕帘席盆桶篮筐绳网锄镰斧锯砖梁柱阶廊亭塔寺碑坟沟渠堤坝滩岛峰谷洞崖"
    "麦豆瓜枣梨桃杏桑麻棉蜂蝶蝉蛙燕雀鹅犬猫兔驴蚕虾蟹挑担扫擦缝补织染磨筛剪削捆抬搬追躲醒睡坠飘沉浮"
)
_PARTICLES = [
    "的",
    "了",
    "着",
    "就",
    "便",
    "也",
    "都",
    "却",
    "又",
    "才",
    "而",
    "啊",
    "呢",
    "吧",
    "罢",
    "很",
    "把",
]


def prose(han, seed, voice=""):
    """Exactly `han` Han characters. A `voice` has its own words, particles and marks."""
    habits, chance = random.Random(f"voice {voice}"), random.Random(f"{voice} {seed}")
    favourites = ["".join(habits.sample(_CHARACTERS, 2)) for _ in range(12)]
    particles, stop = habits.sample(_PARTICLES, 4), habits.choice(["。", "！", "……", "？"])
    text, left = "", han
    while left:
        words = [
            chance.choice(favourites),
            chance.choice(particles),
            *chance.sample(_CHARACTERS, chance.randint(5, 12)),
        ]
        chance.shuffle(words)
        clause = "".join(words)[:left]
        left -= len(clause)
        text += clause + (chance.choice(["，", "，", "，", "。", stop]) if left else "。")
    return text


def kill_post(body, codename="彩带", target="菊篱", round=2, kind="杀帖"):
    return f"【{f'第{round}轮' if round else ''}{kind}】代号：{codename} 杀：{target}FY\n\n{body}"


def thread(*floors, start="2026-03-06 20:00:00"):
    """A Dvbbs text view. A floor is (name, text), half an hour after the last, or (name, text, time)."""
    parts = ["以文本方式查看主题\n\n-  试验论坛  (http://bbs.example.invalid/index.asp)\n"]
    for place, (name, text, *when) in enumerate(floors):
        time = when[0] if when else datetime.fromisoformat(start) + timedelta(minutes=30 * place)
        parts.append(f"--  作者：{name}\n--  发布时间：{time}\n--  \n{text}\n")
    return "\n".join(parts)


def new_game(folder, roster=ROSTER, name="game.fy", **settings):
    """Round 2's posts are due on 9 March 2026."""
    game = create_game(folder / name, **{"referees": [REFEREE], "first_night": "2026-03-08"} | settings)
    import_roster(game, roster.encode())
    return game


def source(text, author, title="旧稿"):
    return Source(title, author, text, title, "2020")


def finding(record, rule):
    return next(found for found in record.ruling.findings if found.rule == rule)


def hand_in(game, sender="松风", body=None, received="2026-03-09 19:00", header=None, **options):
    """A post under the sender's own codename, by default a good one in time for round 2."""
    codename = {"松风": "彩带", "竹影": "鲜花", "梅雪": "春兰", "兰舟": "盛世"}.get(sender, "彩带")
    text = kill_post(body or prose(800, (sender, received)), **{"codename": codename} | (header or {}))
    return game.submit(text, sender=sender, received=received, **options).post


def poll(ballots, start="2026-03-09 21:30:00"):
    """A vote thread, a minute to a floor."""
    opens = datetime.fromisoformat(start)
    floors = [(REFEREE, "请投票。"), *((f"{voter}FY", f"票：{name}FY") for voter, name in ballots.items())]
    return thread(*((*floor, opens + timedelta(minutes=place)) for place, floor in enumerate(floors)))
