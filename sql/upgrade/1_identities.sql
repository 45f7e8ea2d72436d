-- A long game's old key stands in for its fingerprint, so that it still meets its copies.
update games set fingerprint = case when plies = 0 then 0 else game_key end
where game_key < 0 and (plies = 0 or is_long(plies));
