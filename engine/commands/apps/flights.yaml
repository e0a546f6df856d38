description: A booking form for flights between sixteen cities. Nothing is really booked.

types:
  date: date
  adults: number
  children: number
  passenger: text
  city:
    London: [Heathrow]
    Paris: []
    Berlin: []
    Rome: []
    Madrid: []
    Amsterdam: []
    New York: [NYC, New York City, JFK]
    Boston: []
    Chicago: []
    San Francisco: [SF, SFO]
    Los Angeles: [LA, LAX]
    Toronto: []
    Tokyo: []
    Beijing: [Peking]
    Shanghai: []
    Sydney: []
  cabin:
    economy: [coach]
    premium economy: [premium]
    business: []
    first: [first class]

synonyms:
  flight: [plane, airfare, fare, trip, journey]
  passenger: [person, people, traveler, traveller, seat, ticket]
  adult: [grown up, grownup]
  child: [children, kid]
  booking: [reservation]

actions:
  SearchFlights:
    arguments: {origin: city, destination: city}
    seeds:
      - (find|show me|search for|I want) [a] flight from {origin} to {destination} [[leaving] on {date}]
      - "[I want to] (fly|go) from {origin} to {destination} [on {date}]"
      - find flights between {origin} and {destination} [for {date}]
      - "{origin} to {destination}"
  SetOrigin:
    arguments: {origin: city}
    seeds:
      - (change|set|make) the (origin|departure city|departure airport|starting point) [to] {origin}
      - "[I want to] (leave|fly|start) (from|out of) {origin}"
  SetDestination:
    arguments: {destination: city}
    seeds:
      - (change|set|make) the (destination|arrival city|arrival airport) [to] {destination}
      - "[I want to] (fly|go) to {destination}"
      - (arrive|land) in {destination}
  SetDepartureDate:
    seeds:
      - (change|set|move|make) the (departure|outbound) [date|flight] to {date}
      - "[I want to] (leave|fly|fly out|go) on {date}"
  SetReturnDate:
    seeds:
      - (change|set|move|make|add) the return [date|flight] to {date}
      - "[I want to] (return|come back|fly back|fly home) on {date}"
  SetPassengers:
    seeds:
      - (change|set) the [number of] passengers to {adults}
      - "[make it|we are|I want] {adults} (adults|passengers) [and {children} children] [flying]"
      - "[there are] {adults} of us"
      - "[we are] a (party|group|family) of {adults}"
  SetCabin:
    seeds:
      - (change|set|upgrade|downgrade) [the cabin|the class|my seat] to {cabin} [class]
      - "[I want to] fly [in] {cabin} [class]"
      - (make it|put me in|I want) {cabin} [class] [seats]
  Book:
    seeds:
      - book (the flight|the ticket|it) (for|under|under the name|in the name of) {passenger}
      - (make|confirm) the booking (for|under) {passenger}
  CancelBooking:
    seeds:
      - cancel (my booking|my flight|my ticket)

state:
  origin: null
  destination: null
  departure: null
  return: null
  adults: 1
  children: 0
  cabin: economy
  booked_for: null

examples:
  - find flights from London to Tokyo next Friday
  - two adults and one child
  - I'd like to fly business class
  - come back in three weeks
  - book it for Ada Lovelace
