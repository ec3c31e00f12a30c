# Whatever a hero can walk up to and use, and those of them that only talk. The wording is in text/.
enum Verb { nothing, talk, read, open, pull }
enum Speaker { hero, elder, merchant, fisher, sign, chest }
enum Notice { woods, ruins, ravine, warden }

# The dialogue box shows these. Each player has their own, so one can talk while the others play on.
player var line: Text
player var speaker: Speaker

saved player var has_allowance = false

message Used(user: Player, page: int)

fn say(listener: Player, who: Speaker, words: Text) {
    listener.speaker = who
    listener.line = words
}

object Usable {
    body { size (12, 8), solid, kinematic }
    var verb = Verb.talk
}

object Elder : Usable {
    sheet "sprites/elder.json"
    const ALLOWANCE = 12

    on Used(user, page) {
        if goal == rest {
            if page == 0 { say(user, elder, "elder.thanks") }
        } else if user.has_allowance and goal != elder {  # They may have had it in another world.
            if page == 0 { say(user, elder, if goal == key then "elder.remind_key" else "elder.remind_crypt") }
        } else if page == 0 {
            say(user, elder, text("elder.greet", name: user))
        } else if page == 1 {
            say(user, elder, "elder.task")
        } else {
            say(user, elder, text("elder.gift", coins: ALLOWANCE))
            give(user, coin, ALLOWANCE)
            sound "coin"
            user.has_allowance = true
            send Reached(Goal.key) to match
        }
    }
}

object Merchant : Usable {
    sheet "sprites/merchant.json"

    on Used(user, page) {
        if page == 0 { say(user, merchant, "merchant.greet") } else { send Browse to user.avatar }
    }
}

object Fisher : Usable {
    sheet "sprites/fisher.json"

    on Used(user, page) {
        if page == 0 { say(user, fisher, "fisher.grumble") }
        if page == 1 { say(user, fisher, "fisher.hint") }
    }
}

object Sign : Usable {
    sheet "sprites/sign.json"
    var verb = Verb.read
    var notice: Notice  # Set in the map.

    on Used(user, page) {
        let notices: Text[Notice] = ["sign.woods", "sign.ruins", "sign.ravine", "sign.warden"]
        if page == 0 { say(user, sign, notices[notice]) }
    }
}
