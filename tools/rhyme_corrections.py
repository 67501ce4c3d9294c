"""Where the packaged rhyme books are wrong or silent. Model-written, and checked against the corpus."""

# OpenCC offers these as sources of a simplified character, but poets who write 家 never mean 傢.
FALSE_SOURCES = frozenset("傢衕闇祇汎牠璿待俱揹搧彷")

# Readings of a source that keep its traditional form: 乾坤 is never written 干坤.
UNSIMPLIFIED_READINGS = {"干": "先"}

# A written form that no book or variant list has, then the form whose readings it takes.
_PAIRS = """
隠隱 鬰鬱 髪髮 浄淨 鶑鶯 鳬鳧 灧灩 飈飆 鎸鐫 鳯鳳 虀齏 踈疏 潄漱 緑綠 簑蓑 邉邊 笻筇 搘支 逈迥
纒纏 鵶鴉 蕚萼 鬛鬣 葅菹 髠髡 逺遠 劚斸 蟇蟆 澁澀 嚢囊 礲礱 逰遊 釡釜 籖籤 鐡鐵 飱飧 䕷蘼 漥窪
她他 着著 蠧蠹 廐廄 寜寧 勲勳 凖準 甆瓷 彜彝 賖賒 髩鬢 糢模 舃舄 飚飆 曵曳 膓腸 㦸戟 聨聯 劔劍 戞戛
頬頰 覉羈 槹槔 澘潸 簮簪 崕崖 亷廉 圗圖 爼俎 頺頹 鍳鑑 聼聽 擕攜 苖苗 貎貌 冡冢 炧灺
"""
SAME_WORD = {pair[0]: pair[1] for pair in _PAIRS.split()}

# Groups that the main source lacks for a character, though regulated verse often uses them.
MISSING_READINGS = {
    "憑": "径",
    "抄": "效",
    "勾": "宥",
    "薴": "语",
    "饑": "支",
    "佳": "麻",
    "舡": "先",
    "汚": "遇",
    "擂": "队",
    "拼": "寒问翰",
    "拚": "翰",
}

# Words of one group of 平水韵 that 词林正韵 lists in a second part as well.
EXTRA_PARTS: dict[str, dict[int, str]] = {
    "灰": {3: "徘"},
    "泰": {5: "外"},
    "队": {5: "块"},
    "有": {4: "某阜否母亩妇负"},
    "宥": {4: "富副"},
    "职": {15: "国北"},
    "陌": {16: "陌"},
}
