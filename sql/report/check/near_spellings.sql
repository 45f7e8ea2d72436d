-- Two names that are one slip apart are the same once each has lost one letter or none. So those remnants are
-- looked up, and no name is compared with all the others. So are a name's words in alphabetical order, which
-- stay the same when a surname and a given name change places.
create or replace view near_spellings as
with known as (
    select
        *,
        bool_or(voice = 2) over (partition by player) as is_on_roster
    from known_names
),

spellings as (
    select
        pool,
        player,
        spelling,
        sum(games) as games,
        plain_words(regexp_replace(spelling, '^([^,]*),(.*)', '\2 \1')) as letters,
        -- Numbers and initials are how people are told apart, so these must be the same.
        hash(pool, regexp_extract_all(letters, '\d+|\b[a-z]{1,2}\b')) as marks,
        -- Of 100 names without an id, few of 6 letters are a slip apart by chance. Of 10,000, few of 12.
        length(letters) >= 3 * log10(1 + count_if(player < 0) over (partition by pool)) as is_distinctive,
        list_sort(string_split(letters, ' ')) as words,
        bool_or(is_on_roster) as is_listed,
        row_number() over (order by is_listed, sum(games), spelling, player, pool) as rank
    from known
    where games > 0
    group by pool, player, spelling
    having length(letters) between 4 and 60
),

remnants as (
    select
        rank,
        player,
        unnest(list_transform(
            range(1, length(letters) + 2),
            lambda place: hash(marks, letters[:place - 1] || letters[place + 1:])
        ) || [hash(marks, words)]) as remnant
    from spellings
),

-- Two FIDE ids are two people.
near as (
    select distinct
        least(one.rank, other.rank) as rare_rank,
        greatest(one.rank, other.rank) as usual_rank
    from remnants as one
    inner join remnants as other on one.remnant = other.remnant
    where one.player < 0 and one.player < other.player
)

select
    rare.pool,
    rare.player,
    rare.spelling,
    rare.games,
    usual.player as usual_player,
    usual.spelling as usual_spelling,
    usual.games as usual_games,
    rare.is_listed and usual.is_listed as are_both_listed,
    rare.words = usual.words as is_reordered,
    usual.is_distinctive or is_reordered as is_distinctive
from near
inner join spellings as rare on near.rare_rank = rare.rank
inner join spellings as usual on near.usual_rank = usual.rank
where damerau_levenshtein(rare.letters, usual.letters) = 1 or (is_reordered and rare.letters != usual.letters)
qualify row_number() over (
        partition by least(rare.player, usual.player), greatest(rare.player, usual.player)
        order by usual.rank desc, rare.rank desc
    ) = 1;
comment on view near_spellings is
'Internal. One row per two people whose names differ by one letter, two swapped, or their words'' order.';
