enum Item { potion, bomb }
world var stock: int[Item]
player var bag: int[Item]

object Chest {
    var spots: vec[Item]
    var held: int[Item]

    on spawn {
        spots[Item.bomb] = (3, 4)
        held[Item.potion] = 5
        stock[Item.potion] = 6
        for each in players { each.bag[Item.potion] = 7 }
    }
}
