enum Item { potion, bomb, size }
world var price: int[Item] = [3, 5, 8]
world var score: int[4] = [10, 20, 30, 40]
world var big = 5000000000
world var zero = 0
world var share = 0.25
world var online = 7
world var gone: Hero
world var winner: Player
player var coins = 6
player var bag: Item[2] = [bomb, size]
player var line: Text
private player var hand = 9

match {
    var round = 2
    on join(p) {
        control(p, spawn(Hero, (16, 8)))
        p.coins += number(p)
        p.line = text("hello", coins: p.coins)
        winner = p
        gone = spawn(Hero, (0, 0))
        destroy(gone)
    }
    state Play {}
    state Over {}
}
object Hero {
    var health = 3
    var aims: vec[2] = [(1, 2), (3, 4)]
    state Walk {}
}
object Boss { var health = 50 }
