"""Poems to test with. The classics are in the public domain; the rest are model-written."""

from textkit import check_metre

# Model-written.
WUJUE = "雾锁寒江晚，舟横旧渡头。一灯人未睡，数雁过汀洲。"
WULU = f"{WUJUE}岸远钟声细，沙平月影浮。故园书不到，独坐对清秋。"
QIJUE = "薄雾轻笼野渡头，孤舟一叶系清秋。寒灯照水人初静，远雁穿云月欲流。"
QILU = f"{QIJUE}十载江湖空有梦，半生风雨几登楼。明朝又向天涯去，且把余杯对白鸥。"
PAILU = f"{WULU}露重衣犹薄，风高叶自愁。明朝何处去，万里一沙鸥。"
OTHER_QILU = (
    "小院春深日影斜，东风吹落满庭花。帘前燕子初归垒，陌上游人未到家。"
    "一枕闲愁随水去，半窗新绿隔烟遮。黄昏独坐无余事，自汲山泉细煮茶。"
)
OBLIQUE_RHYME = "寒江千里雪，夜久孤灯灭。独客不成眠，推窗山径绝。"
OLD_STYLE = "山鸟飞不息，落日照大泽。孤云归何迟，野老独叹息。人生如浮萍，百岁一过客。"
PROSE = "今天天气很好，我们一起去公园散步，看到了很多花。大家都很高兴，一直玩到太阳落山才回家。"

# 李清照, 苏轼 (one line altered), 陆游, 辛弃疾, 李白, 欧阳修, 晏殊.
RUMENGLING = "昨夜雨疏风骤。浓睡不消残酒。试问卷帘人，却道海棠依旧。知否。知否。应是绿肥红瘦。"
OTHER_RUMENGLING = "常记溪亭日暮。沉醉不知归路。兴尽晚回舟，误入藕花深处。争渡。争渡。惊起一滩鸥鹭。"
NANXIANGZI = (
    "霜降水痕收。浅碧鳞鳞露远洲。酒力渐消风力软，飕飕。破帽多情却恋头。"
    "佳节若为酬。但把清尊断送秋。万事到头都是梦，休休。明日黄花蝶也愁。"
)
NIANNUJIAO = (
    "凭高眺远，见长空万里，云无留迹。桂魄飞来光射处，冷浸一天秋碧。玉宇琼楼，乘鸾来去，人在清凉国。"
    "江山如画，望中烟树如织。我醉拍手狂歌，举杯邀月，对影成三客。起舞徘徊风露下，今夕不知何夕。"
    "便欲乘风，翻然归去，何用骑鹏翼。水晶宫里，一声吹断横笛。"
)
CHAITOUFENG = (
    "红酥手，黄縢酒，满城春色宫墙柳。东风恶，欢情薄。一怀愁绪，几年离索。错，错，错！"
    "春如旧，人空瘦，泪痕红浥鲛绡透。桃花落，闲池阁。山盟虽在，锦书难托。莫，莫，莫！"
)
CAISANGZI = (
    "少年不识愁滋味，爱上层楼。爱上层楼。为赋新词强说愁。而今识尽愁滋味，欲说还休。欲说还休。却道天凉好个秋。"
)
XIJIANGYUE = (
    "明月别枝惊鹊，清风半夜鸣蝉。稻花香里说丰年。听取蛙声一片。"
    "七八个星天外，两三点雨山前。旧时茅店社林边。路转溪桥忽见。"
)
PUSAMAN = (
    "平林漠漠烟如织。寒山一带伤心碧。暝色入高楼。有人楼上愁。玉阶空伫立。宿鸟归飞急。何处是归程。长亭更短亭。"
)
DIELIANHUA = (
    "庭院深深深几许。杨柳堆烟，帘幕无重数。玉勒雕鞍游冶处。楼高不见章台路。"
    "雨横风狂三月暮。门掩黄昏，无计留春住。泪眼问花花不语。乱红飞过秋千去。"
)
HUANXISHA = "一曲新词酒一杯。去年天气旧亭台。夕阳西下几时回。无可奈何花落去，似曾相识燕归来。小园香径独徘徊。"


def changed(text, *edits):
    """`edits` are old and new wordings in turn; each old one must be there."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def marked(text, marks):
    return [(mark.kind, text[mark.start : mark.end]) for mark in marks]


def faults(text, **options):
    metre = check_metre(text, **options)
    assert metre.form is not None, metre.reason
    return marked(text, metre.faults)


def kinds(marks):
    return [mark.kind for mark in marks]
