-- What a row of histories_in says of a player with this rating, in a game at this speed.
create or replace macro described(history, rating, speed) as
{ 'inputs': player_inputs(history, rating, speed), 'habits': draw_habits(history, speed) };

-- These games, each with what was known of its two players before its day.
create or replace macro described_games(some_games, histories) as table
    select
        game.*,
        described(white_history, game.white_elo, game.speed) as white,
        described(black_history, game.black_elo, game.speed) as black
    from query_table(some_games) as game
    left join query_table(histories) as white_history
        on game.pool = white_history.pool and game.white_player = white_history.player
            and game.day = white_history.day
    left join query_table(histories) as black_history
        on game.pool = black_history.pool and game.black_player = black_history.player
            and game.day = black_history.day;
