"""The rooms of the world. Places are cells: (column, row)."""
from dataclasses import dataclass, field

from art_kit.ldtk import Entity, Link
from art_kit.pixels import Point

# What the characters of a plan mean. A dot is the room's floor, and T is forest. The last two rows of a cliff or a wall
# become its face.
GROUND_KEY = {":": "dirt", "=": "cobbles", "r": "rug", "T": "shade"}
TERRAIN_KEY = {"~": "water", "b": "bridge", "O": "pit", "#": "cliff", "W": "wall", "T": "solid"}
STAMP_KEY = {"f": "fence", "o": "rock", "u": "stump", "*": "flowers", "g": "grave", "I": "pillar", "i": "stub",
             "B": "barrel", "c": "crop", "x": "bones", "|": "reeds", "m": "toadstools", "Y": "oak", "M": "maple",
             "A": "pine", "Q": "boulder"}
ENTITY_KEY = {"s": "Slime", "v": "Bat", "p": "Spitter", "k": "Skeleton", "%": "Bush", "&": "Pot", "!": "Brazier",
              "h": "Hen"}


@dataclass
class Room:
    name: str
    origin: Point
    plan: str
    entities: list[Entity]
    stamps: list[tuple[str, Point]] = field(default_factory=list)  # Each by its bottom left cell.
    trees: tuple[str, ...] = ("oak", "oak", "birch")
    floor: str = ""  # Indoors only.
    face: str = "bricks"
    depth: int = 0


def trail(errand: str, *route: Point) -> Entity:
    return Entity("Trail", route[len(route) // 2], {"errand": errand, "route": list(route)},
                  f"{errand} from {route[0]}")


def doorway(name: str, at: Point, to: str) -> Entity:
    return Entity("Doorway", at, {"to": Link(to)}, name)


def chest(name: str, at: Point, item: str, amount: int = 1) -> Entity:
    return Entity("Chest", at, {"item": item, "amount": amount}, name)


VILLAGE = Room("Village", (0, 0), """
    TTTTTTTTTTTTTTTTTT.:::.TTTTTTTTTTTTTTTTT
    TTTTTTTTTTTTTTTTTT.:::.TTTTTTTTTTTTTTTTT
    TTTTTTTTTTTTTTTT...:::...TTTTTTTTTTTTTTT
    TTTTTT....%%.......:::.........%..TTTTTT
    TTTT...............:::..............TTTT
    TTTT............M..:::..............TTTT
    TT.................:::................TT
    TT.................:::.*..............TT
    TT...B...........=======.........B....TT
    TT...&..........=========........&&...TT
    TT....**.:.**...=========..*.::.*.....TT
    TTTT.....:......=========....::.....TTTT
    .........:......=========....::.........
    ::::::::::::::::=========:::::::::::::::
    :::::::::::::::::=======::::::::::::::::
    ..................=====.................
    TT.....|~~~~|.......::....ffffffff....TT
    TT...~~~~~~~~~..*...::....cccccccc.h..TT
    TT...~~~~~~~~~~.....::::..............TT
    TT..|~~~~~~~~~~..M....::..cccccccc..%.TT
    TTTT...~~~~~~|.....h......ffffffff.%TTTT
    TTTT..........%%..........*.........TTTT
    TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
    TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT""", [
    Entity("Beacon", (19, 10), name="beacon", size=(3, 2)),
    Entity("Start", (20, 13)),
    Entity("Elder", (17, 11), name="elder"),
    Entity("Sign", (36, 12), {"notice": "woods"}),
    Entity("Sign", (22, 4), {"notice": "ruins"}),
    doorway("shop door", (29, 9), "inside the shop"),
    Entity("Landing", (29, 10), name="outside the shop"),
    trail("elder", (39, 13), (20, 13), (17, 12)),
    trail("shop", (18, 13), (29, 13), (29, 9)),
    trail("key", (18, 13), (29, 13), (39, 13)),
    trail("ember", (29, 13), (23, 12), (23, 8), (20, 6), (20, 0)),
], [("hall", (6, 9)), ("shop", (26, 9)), ("well", (23, 17))])

SHOP = Room("Shop", (9, 2), """
    WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
    WWWWWWW...............WWWWWWWW
    WWWWWWWB.............BWWWWWWWW
    WWWWWWW...............WWWWWWWW
    WWWWWWW...............WWWWWWWW
    WWWWWWW..!..rrrrr..!..WWWWWWWW
    WWWWWWW.....rrrrr.....WWWWWWWW
    WWWWWWW&....rrrrr....BWWWWWWWW
    WWWWWWW&&...........BBWWWWWWWW
    WWWWWWWWWWWWWW.WWWWWWWWWWWWWWW
    WWWWWWWWWWWWWW.WWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW""", [
    Entity("Start", (14, 11)),
    Entity("Merchant", (14, 7), name="merchant"),
    doorway("shop exit", (14, 14), "outside the shop"),
    Entity("Landing", (14, 12), name="inside the shop"),
    trail("shop", (14, 12), (14, 8)),
    trail("any", (14, 8), (14, 14)),
], [("shelf", (8, 5)), ("cupboard", (10, 5)), ("cupboard", (17, 5)), ("shelf", (19, 5)), ("window", (13, 4)),
    ("window", (15, 4)), ("counter", (11, 7)), ("counter", (15, 7))], floor="boards", face="plaster", depth=1)

LAKE = Room("Lake", (-32, 4), """
    TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
    TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
    TT~~~~~~~~~~~~~~~~TT.........TTT
    TT~~~~~~~~~~~~~~~~~|.........TTT
    T~~~....~~~~~~~~~~~~..........TT
    T~~.*....~~~..|~~~~~..........TT
    T~~......~~..p.~~~~~|........BTT
    T~~M.....~~...~~~~~~....*.:.*.TT
    T~~~...*~~~~~~~~~~~~~.....:.....
    T~~~~~~~~~~~~~~~~~~~~...::::::::
    T~~~~~~~~~~...~~bbbbb:::::::::::
    T~~~~~~~~~~...~~bbbbb:::........
    TT~~~~~~~~|..~~~~~~~~....%%...TT
    TT~~~~~~~~~~~~~~~~~~|.........TT
    TTTT~~~~~~~~~~~~~~~...u..M..TTTT
    TTTT|.~~~~~~~~~~|....m......TTTT
    TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
    TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT""", [
    Entity("Start", (27, 10)),
    Entity("Fisher", (21, 9), name="fisher"),
    chest("island chest", (6, 5), "coin", 30),
    trail("any", (6, 6), (12, 6), (12, 10), (22, 10), (31, 10)),
], [("cottage", (24, 6))], trees=("birch", "birch", "oak"))

WOODS = Room("Woods", (40, 0), """
    TTTTTTTTTTTTTTTTTTTTTTTTTTTT.::.TTTTTTTT
    TTTTTTTTTTTTTTTTTTTTTTTTTTTT.::.TTTTTTTT
    TTTTTTTTTTTTTTTTTT~~TTTTTT...::...TTTTTT
    TTTTTT...m..TTTTTT~~TTTT.....::.....TTTT
    TTTT....%%%...TT..~~~...m....::..p..TTTT
    TTTT...%...%.....|~~~........::.......TT
    TT.....%...%......~~~..Y....:::.......TT
    TT......%%%...s...~~~~......::....o...TT
    TT..Y..............~~~....s.::........TT
    TT.........u.......~~~.....:::..TTTTTTTT
    TTTT..........:::::bbb:::::::...TTTTTTTT
    TTTT.......::::::::bbb::::::......TTTTTT
    .........:::::.....~~~..............TTTT
    ::::::::::::...s...~~~|...*.....s.....TT
    ::::::::::.........~~~~...............TT
    ............Y.......~~~....A.....%%...TT
    TT...m....%%........~~~..........%%...TT
    TT.......s.....Q....~~~~...s..........TT
    TTTT...............|~~~~.......u..m.TTTT
    TTTTTT......*.......~~~~~...........TTTT
    TTTTTTTT.......TT...~~~~~..TTTT...TTTTTT
    TTTTTTTTTTTTTTTTTTTTT~~~TTTTTTTTTTTTTTTT
    TTTTTTTTTTTTTTTTTTTTT~~~TTTTTTTTTTTTTTTT
    TTTTTTTTTTTTTTTTTTTTT~~~TTTTTTTTTTTTTTTT""", [
    Entity("Start", (3, 13)),
    chest("thicket chest", (9, 5), "coin", 15),
    Entity("Sign", (31, 3), {"notice": "ravine"}),
    trail("key", (0, 13), (9, 13), (14, 11), (26, 11), (29, 7), (29, 0)),
    trail("any", (29, 1), (29, 7), (26, 11), (14, 11), (9, 13), (0, 13)),
], trees=("oak", "pine", "oak", "pine", "birch", "oak", "maple"))

RAVINE = Room("Ravine", (40, -22), """
    ########################################
    ########################################
    ########################################
    ######OO######################....######
    ####..OO....#####OOO#########......#####
    ####..OO.....####OOO...OO....!....!..###
    ##...OOO..o....A.OOO..OOO.....===....###
    ##....OO.%......OOOO.v.OO..*..===..o.###
    ......OO.....v...OO....OO.....v::...OOOO
    ::::..OO.::::....OO....OOO...::::.%OOOOO
    ::::..OO..:::::..OO..p.OOOOOOOOOOOOOOOOO
    ......OOO...::..OOOm....OOOOOOOOOOOOOOOO
    ##...OOOO.u......OOO..xOOOOOO.::.OOOOOOO
    ##.x..OOOO...s..*OOOOOOOOOO*..::...OO###
    ####..OOOOO....OOOOOOOOOOOOO..::.oOO####
    #####OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOO####
    ######OOOOOOOOOOOOOO...OOOOOOOOOOOO..###
    ########..A...OOOO..s.........:....o.###
    TTTTTTTT.......OO............::......TTT
    TTTTTTTT..&....OO....A....x..::...TTTTTT
    TTTTTTTTTTTTTTTTTTTTTTTTTTTT.::.TTTTTTTT
    TTTTTTTTTTTTTTTTTTTTTTTTTTTT.::.TTTTTTTT""", [
    Entity("Start", (29, 19)),
    chest("key chest", (31, 4), "key"),
    chest("ledge chest", (13, 18), "potion"),
    *(Entity("Bars", (1, y), {"lever": Link("ravine lever")}) for y in range(8, 12)),
    Entity("Lever", (4, 7), name="ravine lever"),
    trail("key", (29, 21), (30, 18), (30, 13), (30, 8), (31, 5)),
    trail("any", (29, 21), (30, 18), (30, 13), (30, 8), (27, 8), (14, 8), (11, 9), (4, 9), (4, 8), (3, 9), (0, 9)),
], trees=("pine",))

RUINS = Room("Ruins", (4, -20), """
    ####################################
    ####################################
    ####################################
    ####################################
    #########................###########
    ######.......!=====!.........#######
    ###....g......=====......g..........
    ###........I..=====..I........::::::
    TT..g..k......=====......:::::::::::
    TT............=====.....:::.........
    TT....g....i..=====::::::::.....TTTT
    TT..x.........=====::::::...%%..TTTT
    TT............=====.......k.....TTTT
    TTTT....OOOI..=====..i..........TTTT
    TTTT...OOOO....===.....Q....g.TTTTTT
    TTTT.&..OO.....:::.........x..TTTTTT
    TTTTTT......%..:::..%%......TTTTTTTT
    TTTTTTTTTTTT...:::...TTTTTTTTTTTTTTT
    TTTTTTTTTTTTTT.:::.TTTTTTTTTTTTTTTTT
    TTTTTTTTTTTTTT.:::.TTTTTTTTTTTTTTTTT""", [
    Entity("Start", (16, 7)),
    Entity("Gate", (16, 4), name="crypt gate"),
    doorway("crypt door", (16, 3), "inside the crypt"),
    Entity("Landing", (16, 5), name="outside the crypt"),
    trail("ember", (35, 8), (27, 9), (22, 11), (16, 11), (16, 3)),
    trail("ember", (16, 19), (16, 11), (16, 3)),
    trail("any", (16, 5), (16, 19)),
], [("portal", (14, 4))], trees=("pine", "maple", "pine"))

CRYPT = Room("Crypt", (0, -24), """
    WWWWWWWWWWWWWWWWWW...WWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWW...WWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWW...WWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWW...WWWWWWWWWWWWWWWWWWW
    WW&&...OO...WW..!.....!..WW...OO.....!WW
    WW.....OO...WW....rrr....WW...OO......WW
    WW.....OO...WW....rrr....WW...OO......WW
    WW..v..OO.......I.rrr.I.......OO..v...WW
    WW....OOO.........rrr.........OOO....xWW
    WWOOOOOOO..k......rrr......k..OOOOOOOOWW
    WWOOOOOO..........rrr..........OOOOOOOWW
    WW..........!.....rrr...............OOWW
    WW.x...g..g.....I.rrr.i.....g..g......WW
    WW................rrr.....!........k..WW
    WW!..k............rrr..x.............&WW
    WWWWWWWWWWWW&.....rrr.....&WWWWWWWWWWWWW
    WWWWWWWWWWWW&&..!.....!..&&WWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWWW.WWWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWWW.WWWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW""", [
    Entity("Start", (19, 15)),
    doorway("crypt exit", (19, 18), "outside the crypt"),
    Entity("Landing", (19, 16), name="inside the crypt"),
    *(Entity("Bars", (x, 3), {"lever": Link("crypt lever")}) for x in range(18, 21)),
    Entity("Lever", (35, 5), name="crypt lever"),
    chest("crypt chest", (4, 5), "charm"),
    trail("lever", (19, 16), (19, 11), (25, 11), (28, 8), (28, 6), (35, 6)),
    trail("ember", (19, 16), (19, 0)),
    trail("ember", (35, 6), (28, 6), (28, 8), (19, 8), (19, 0)),
    trail("any", (19, 1), (19, 18)),
], [("banner", (x, 3)) for x in (4, 10, 15, 23, 28, 35)], floor="flagstones", depth=-1)

SANCTUM = Room("Sanctum", (4, -50), """
    WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
    WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
    WWWWW......!.......!......WWWWW
    WWWWW.....................WWWWW
    WWOOO......rrrrrrrrr......OOOWW
    WWOO...I...rrrrrrrrr...I...OOWW
    WW.........rrrrrrrrr.........WW
    WW.x.......rrrrrrrrr.........WW
    WW.........rrrrrrrrr.......x.WW
    WW............rrr............WW
    WWOO...I......rrr......i...OOWW
    WWOOO.........rrr.........OOOWW
    WWOOOO&....!..rrr..!....&OOOOWW
    WWWWWWWWWWWWW.rrr.WWWWWWWWWWWWW
    WWWWWWWWWWWWW.rrr.WWWWWWWWWWWWW
    WWWWWWWWWWWWW.rrr.WWWWWWWWWWWWW
    WWWWWWWWWWWWW.rrr.WWWWWWWWWWWWW
    WWWWWWWWWW&...rrr...&WWWWWWWWWW
    WWWWWWWWWW&...rrr...&WWWWWWWWWW
    WWWWWWWWWW....rrr....WWWWWWWWWW
    WWWWWWWWWW!.........!WWWWWWWWWW
    WWWWWWWWWWWWWW...WWWWWWWWWWWWWW
    WWWWWWWWWWWWWW...WWWWWWWWWWWWWW
    WWWWWWWWWWWWWW...WWWWWWWWWWWWWW""", [
    Entity("Start", (15, 21)),
    Entity("Warden", (15, 8), name="warden"),
    Entity("Arena", (0, 16), size=(31, 17)),
    Entity("Sign", (12, 19), {"notice": "warden"}),
    trail("ember", (15, 25), (15, 16), (15, 9)),
], [("banner", (x, 3)) for x in (7, 13, 17, 23)], floor="flagstones", depth=-1)

ROOMS = [VILLAGE, SHOP, LAKE, WOODS, RAVINE, RUINS, CRYPT, SANCTUM]
