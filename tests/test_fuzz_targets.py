from fuzz import files, messages


def test_every_seed_of_the_file_fuzzer_loads():
    assert all(files.run(seed) is not None for seed in files.seeds())


def test_the_message_fuzzers_seeds_play_games():
    assert sum(map(messages.run, messages.seeds())) > 200
