"""Values and types: conversion, equality, refinements, and the causes of unknown values."""
