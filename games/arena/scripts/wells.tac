# The objective. Stand in a well's ring, with more of your crew than of the other, to take it.
enum Site { oasis, bazaar, depot }

const FULL_CLAIM = 40

world var well_at: vec[Site]
world var held_by: Crew[Site]
world var claimant: Crew[Site]
world var claim: int[Site]  # The claimant holds the well from when this is full until it is worn down to 0.

world var news: Text
world var news_until = 0

object Ring { sheet "sprites/ring.json" }

object Well {
    const RADIUS = 60
    sheet "sprites/well.json"
    body { ghost }
    var site: Site
    var ring: Ring

    on spawn {
        ring = spawn(Ring, position)
        well_at[site] = position
        claimant[site] = neutral
        claim[site] = 0
        hand_to(neutral)
    }

    fn hand_to(crew: Crew) {
        held_by[site] = crew
        palette = crew.palette
        ring.palette = palette
        play(if crew == neutral then "dry" else "pumping")
    }

    fn push_claim(crew: Crew, strength: int) {
        if claim[site] == 0 { claimant[site] = crew }
        claim[site] = clamp(claim[site] + if claimant[site] == crew then strength else -strength, 0, FULL_CLAIM)
        if claim[site] == 0 { hand_to(neutral) }
        if claim[site] == FULL_CLAIM and held_by[site] != crew { capture(crew) }
    }

    fn capture(crew: Crew) {
        hand_to(crew)
        for soldier in nearby(Soldier, RADIUS) {
            if soldier.health > 0 and soldier.player.crew == crew {
                soldier.player.captures += 1
                soldier.player.score += 3
            }
        }
        news = text("news.captured", crew: crew, site: site)
        news_until = now + seconds(3)
        effect "splash"
        sound "capture"
    }

    state Contested {
        tick {
            if not every(6) or match.state != Battle { return }
            var lead = 0  # Of red over blue.
            for soldier in nearby(Soldier, RADIUS) {
                if soldier.health > 0 { lead += if soldier.player.crew == red then 1 else -1 }
            }
            if lead != 0 { push_claim(if lead > 0 then Crew.red else Crew.blue, min(abs(lead), 3)) }
        }
    }
}
