-- How a typical player of this level is described, from their pool's row of typical_lines.
create or replace macro typical_player(typical, level) as
{
    'inputs': list_transform(typical[:-4], lambda line: line.start + line.slope * level),
    'habits': list_transform(typical[-3:], lambda line: line.start + line.slope * level),
    'federation': null::bigint,
    'federation_draws': 0::double
};

-- One row per pool of these people: for each input and habit, its least-squares line over the level.
-- People count by how much is known of them, but never as more than one, so no one sets their own standard.
create or replace macro typical_lines(described_people) as table
    with entries as (
        select
            pool,
            level,
            recent_games / (recent_games + 20) + 1e-9 as weight,
            unnest(own.inputs || own.habits) as entry,
            unnest(range(len(own.inputs) + len(own.habits))) as place
        from query_table(described_people)
    ),

    lines as (
        select
            pool,
            place,
            sum(weight * level) / sum(weight) as mean_level,
            -- The 1 flattens a line through very few people.
            (sum(weight * level * entry) - mean_level * sum(weight * entry))
            / (sum(weight * level * level) - mean_level * sum(weight * level) + 1) as slope,
            sum(weight * entry) / sum(weight) - slope * mean_level as start
        from entries
        group by pool, place
    )

    select
        pool,
        list({ 'start': start, 'slope': slope } order by place) as typical
    from lines
    group by pool;
