-- The rows of near_spellings in which nothing shows that the two are different people.
create or replace macro likely_slips(some_sides) as table
    with pairs as (
        select * from near_spellings
    ),

    seats as (
        select * from query_table(some_sides)
        where player in (select unnest([pairs.player, pairs.usual_player]) from pairs)
    ),

    single_rounds as (
        select sitting from query_table(some_sides)
        where sitting in (select seats.sitting from seats)
        group by sitting
        having count(*) = count(distinct player)
    ),

    careers as (
        select
            player,
            min(rating) as lowest,
            max(rating) as highest,
            list(distinct opponent) as opponents,
            list(distinct contest) as contests,
            list(distinct sitting) filter (where sitting in (select * from single_rounds)) as sittings
        from seats
        group by player
    )

    -- They are two if a roster has both, they met, they sat in one round, or their ratings lie apart.
    select pairs.* from pairs
    inner join careers as one on pairs.player = one.player
    inner join careers as other on pairs.usual_player = other.player
    where
        (pairs.is_distinctive or list_has_any(one.contests, other.contests))
        and not pairs.are_both_listed
        and not list_contains(one.opponents, other.player)
        and list_has_any(one.sittings, other.sittings) is not true
        and coalesce(greatest(one.lowest - other.highest, other.lowest - one.highest) <= 100, true);

create or replace macro similar_names(some_sides) as table
    select
        'similar names' as kind,
        arg_min(seats.game, (seats.place, seats.game)) as game,
        count(*) as games,
        format(
            '“{}” ({}) is {} “{}” ({}).',
            slips.spelling, games_in_words(slips.games),
            case when slips.is_reordered then 'another order of' else 'one slip from' end,
            slips.usual_spelling, games_in_words(slips.usual_games)
        ) as problem,
        slips.spelling as name,
        slips.usual_spelling as probable_name
    from likely_slips(some_sides) as slips
    inner join query_table(some_sides) as seats using (pool, player, spelling)
    group by problem, slips.player, slips.spelling, slips.usual_spelling;
